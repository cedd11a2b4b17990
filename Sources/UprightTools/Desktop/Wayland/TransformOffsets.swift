import OrientationCore

/// Allows for a compositor that adds something to the transform that it is asked for, and lists the sum.
///
/// niri adds the way that the panel is mounted. The offset shows as the difference between the request and the
/// listing. But a blanked output also lists something else than was asked, so a guess counts only once it has worked.
struct TransformOffsets {
    /// In quarter turns, for each output that has been seen to follow a request.
    private var known: [String: Int] = [:]

    /// - Parameter send: Makes changes, and returns the listing after them.
    mutating func apply(
        _ changes: [DisplayChange], to before: [Display],
        by send: ([DisplayChange]) throws(DesktopError) -> [Display]
    ) throws(DesktopError) {
        let first = try send(Self.subtracting(known, from: changes))
        var guesses: [String: Int] = [:]
        for change in changes {
            guard let miss = Self.miss(of: change, in: first) else { continue }
            let offset = known[change.name]
            let hasMoved = miss != Self.miss(of: change, in: before)
            if miss == 0 {
                if hasMoved { known[change.name] = offset ?? 0 }
            } else if hasMoved || offset == nil {
                guesses[change.name] = (miss + (offset ?? 0)) & 3
            }
        }
        guard !guesses.isEmpty else { return }
        let doubtful = changes.filter { guesses[$0.name] != nil }
        let second = try send(Self.subtracting(guesses, from: doubtful))
        for change in doubtful where Self.miss(of: change, in: second) == 0 {
            known[change.name] = guesses[change.name]
        }
        // An output that is blanked takes the last request when it wakes, which must not be a wrong guess.
        let unmoved = doubtful.filter { Self.miss(of: $0, in: second) != 0 }
        if !unmoved.isEmpty { _ = try send(Self.subtracting(known, from: unmoved)) }
    }

    /// The quarter turns by which the listing is past what the change wants.
    private static func miss(of change: DisplayChange, in displays: [Display]) -> Int? {
        guard let wanted = change.orientation,
            let shown = displays.first(where: { $0.name == change.name })?.orientation
        else { return nil }
        return (shown.quarterTurns - wanted.quarterTurns) & 3
    }

    private static func subtracting(_ offsets: [String: Int], from changes: [DisplayChange])
        -> [DisplayChange]
    {
        changes.map { change in
            var sent = change
            sent.orientation = change.orientation.map {
                SensorOrientation(quarterTurns: $0.quarterTurns - offsets[change.name, default: 0])
            }
            return sent
        }
    }
}
