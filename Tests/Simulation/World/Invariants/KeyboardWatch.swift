import OrientationCore
import UprightModel

/// Knows when physics gives the daemon the means to notice that a half of the machine has frozen.
///
/// A noisy chip that freezes can be told, once its noise has been seen. A quiet one can be told only when the
/// other half moves without it, or by the owner closing the lid.
struct KeyboardWatch {
    /// A chip's noise has been seen after it has been read at rest for this long.
    private static let learningTime: Duration = .seconds(15)

    /// A slow, wide movement that is under way.
    private struct Swing {
        let parts: [Part]
        let span: ClosedRange<Instant>
    }

    /// False from closing the lid until the sound sensors have shown a typing pose. Tablet mode may wait for that.
    private(set) var mayFold: Bool = true

    private var knownToBeNoisy: Set<Part> = []
    /// For a part that has been shown up, the start of the fault that was.
    private var exposed: [Part: Instant] = [:]
    private var swing: Swing?
    /// Whether the lid has been closed in tablet mode since the faults last changed, with their time.
    private var rescue: Instant?
    /// The mode at the last update with the lid open.
    private(set) var wasTablet: Bool = false

    mutating func noteMove(to stance: Stance, taking seconds: Double, from scene: Scene, at now: Instant) {
        let start = scene.pose(at: now)
        let parts = [Part.lid, .base].filter { start.gravity(in: $0).dot(stance.pose.gravity(in: $0)) < 0 }
        let isSeen = seconds >= 2 && start.hinge > 90 && stance != .closed
        swing = isSeen ? Swing(parts: parts, span: now...now + Duration(seconds: seconds + 2)) : nil
    }

    /// - Parameter watchedSince: Since when the daemon has been following the hinge without a break.
    mutating func update(
        _ chips: [Chip], in scene: Scene, watchedSince: Instant, isTablet: Bool, seesLid: Bool,
        at now: Instant
    ) {
        for chip in chips where chip.build.hasNoise && !knownToBeNoisy.contains(chip.part) {
            let start = max(chip.changeTime, scene.restingSince, watchedSince)
            let isRead = chip.fault == nil && chip.method != nil && scene.stance != .closed
            if isRead, now - start > Self.learningTime { knownToBeNoisy.insert(chip.part) }
        }
        let lastChange = chips.map(\.changeTime).max() ?? .distantPast
        if let swing, now > swing.span.upperBound {
            self.swing = nil
            let isWatched = max(watchedSince, lastChange) + .seconds(3) < swing.span.lowerBound
            let isOtherSound = chips.contains {
                $0.fault == nil && $0.isPlugged && swing.parts.contains($0.part)
            }
            for chip in chips where chip.fault == .frozen && isWatched && isOtherSound {
                exposed[chip.part] = chip.changeTime
            }
        }
        let isSound = chips.allSatisfy { $0.fault == nil && $0.isPlugged } && now - lastChange > .seconds(10)
        if scene.stance == .typing, isSound, now - max(scene.restingSince, watchedSince) > .seconds(4) {
            mayFold = true
        }
        if scene.stance == .closed || scene.isLidClosed(at: now) { mayFold = false }
        if scene.stance != .closed {
            wasTablet = isTablet
        } else if wasTablet, seesLid, now - max(scene.restingSince, watchedSince) > .seconds(2) {
            rescue = lastChange
        }
    }

    /// Whether a wrong tablet mode would be nobody's fault.
    func excuses(_ chips: [Chip]) -> Bool {
        guard rescue == nil || rescue != chips.map(\.changeTime).max() else { return false }
        return chips.contains { chip in
            switch chip.fault {
            case .frozen, .frozenAxis:
                !knownToBeNoisy.contains(chip.part) && exposed[chip.part] != chip.changeTime
            default: false
            }
        }
    }
}
