import Observation
import Upright

/// Does with the library's public API what each command says.
@MainActor
final class Probe {
    @MainActor
    private struct View {
        @Orientation var orientation: DeviceOrientation
    }

    @MainActor
    private struct ScreenView {
        @ScreenOrientation var orientation: InterfaceOrientation
    }

    private let source: OrientationSource
    private var monitor: OrientationMonitor
    private var coordinator: InterfaceOrientationCoordinator
    private var token: RotationToken?
    private var loop: Task<Void, Never>?
    private var view: View?
    private var screenView: ScreenView?
    private var isObserving: Bool = false
    private var isObservingTablet: Bool = false
    private var scopes: [String: InterfaceOrientationScope] = [:]
    private var attitude: DeviceAttitude?
    private var events: [String] = []

    init(source: OrientationSource) {
        self.source = source
        monitor = OrientationMonitor(source: source)
        coordinator = InterfaceOrientationCoordinator(source: source)
    }

    func perform(_ words: [String]) async -> String {
        do {
            switch words[0] {
            case "ready": try await monitor.waitUntilReady()
            case "applied": try await coordinator.waitUntilApplied()
            case "state":
                return "\(monitor.current.rawValue) \(monitor.interface.rawValue) \(monitor.lastRotation)"
            case "limits": return "\(monitor.isLocked) \(monitor.supportedOrientations)"
            case "tablet": return "\(monitor.isTabletMode)"
            case "followed": return "\(monitor.isFollowed)"
            case "attitude": return attitude.map { "\($0.roll) \($0.lean) \($0.interfaceRoll)" } ?? "none"
            case "overruled": return "\(coordinator.isOverruled)"
            case "monitor-error": return name(of: monitor.error)
            case "coordinator-error": return name(of: coordinator.error)
            case "events": return events.joined(separator: ",")
            default: change(words[0], Array(words.dropFirst()))
            }
            return "ok"
        } catch {
            return name(of: error)
        }
    }

    private func change(_ command: String, _ arguments: [String]) {
        switch command {
        case "new-monitor": monitor = OrientationMonitor(source: source)
        case "on-rotate": token = monitor.onRotate { [unowned self] in events.append($0.rawValue) }
        case "on-interface-rotate":
            token = monitor.onInterfaceRotate(initial: true) { [unowned self] in events.append($0.rawValue) }
        case "read-shared": _ = OrientationMonitor.shared.current
        case "observe-shared":
            isObserving = true
            draw()
        case "observe-tablet":
            isObservingTablet = true
            draw()
        case "stop-observing":
            isObserving = false
            isObservingTablet = false
        case "add-screen-view":
            screenView = ScreenView()
            draw()
        case "hold": loop = Task { await hold(mask(arguments.dropFirst()), until: arguments[0]) }
        case "activate", "deactivate": scopes[arguments[0]]?.isActive = command == "activate"
        case "cancel-token": token?.cancel()
        case "drop-token": token = nil
        case "loop": loop = Task { [changes = monitor.changes] in await record(changes) }
        case "attitudes":
            loop = Task { [attitudes = monitor.attitudes] in for await new in attitudes { attitude = new } }
        case "cancel-loop": loop?.cancel()
        case "add-view":
            view = View()
            draw()
        case "drop-view":
            view = nil
            screenView = nil
        case "new-coordinator":
            // "NUL" stands for the character, which no line of text can carry.
            let reason = arguments.map { $0 == "NUL" ? "\0" : $0 }.joined(separator: " ")
            coordinator = InterfaceOrientationCoordinator(source: source, reason: reason)
        case "defaults": coordinator.defaultOrientations = mask(arguments[...])
        case "begin": scopes[arguments[0]] = coordinator.interfaceOrientations(mask(arguments.dropFirst()))
        case "change": scopes[arguments[0]]?.orientations = mask(arguments.dropFirst())
        case "end": scopes[arguments[0]]?.end()
        case "drop": scopes[arguments[0]] = nil
        default: fatalError("There is no command \(command).")
        }
    }

    private func record(_ changes: AsyncStream<OrientationChange>) async {
        for await change in changes {
            events.append("\(change.device.rawValue) \(change.interface.rawValue) \(change.rotation)")
        }
    }

    /// Holds a restriction until the device is laid flat, and then returns or throws.
    private func hold(_ orientations: InterfaceOrientationMask, until ending: String) async {
        do {
            try await coordinator.withInterfaceOrientations(orientations) {
                for await change in monitor.changes where change.device.isFlat { break }
                try Task.checkCancellation()
                if ending == "throw" { throw OrientationError.notResponding }
            }
            events.append("returned")
        } catch {
            events.append(error is CancellationError ? "cancelled" : "threw")
        }
    }

    /// Draws as a UI framework does: again whenever something that it read has changed.
    private func draw() {
        withObservationTracking {
            if let view { events.append(view.orientation.rawValue) }
            if let screenView { events.append(screenView.orientation.rawValue) }
            if isObserving { events.append(OrientationMonitor.shared.current.rawValue) }
            if isObservingTablet { events.append(monitor.isTabletMode ? "tablet" : "laptop") }
        } onChange: {
            Task { @MainActor in self.draw() }
        }
    }

    private func mask(_ names: ArraySlice<String>) -> InterfaceOrientationMask {
        InterfaceOrientationMask(
            names.compactMap(InterfaceOrientation.init).map(InterfaceOrientationMask.init))
    }

    private func name(of error: OrientationError?) -> String {
        switch error {
        case nil: "none"
        case .busUnavailable: "busUnavailable"
        case .serviceUnavailable: "serviceUnavailable"
        case .notResponding: "notResponding"
        case .noAccelerometer: "noAccelerometer"
        case .notAuthorized: "notAuthorized"
        case .restrictionUnsupported: "restrictionUnsupported"
        case .failed(let cause): "failed: \(cause)"
        }
    }
}
