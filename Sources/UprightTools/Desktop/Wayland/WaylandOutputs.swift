import Glibc
import OrientationCore
import UprightCWayland
import UprightLinux
import UprightText

/// A Wayland compositor's outputs: as `wl_output` shows them to every program, and as wlr output management
/// lists and changes them.
final class WaylandOutputs: EventSource {
    private typealias Object = WaylandConnection.Object

    /// An output as output management has it, on or off.
    private struct Head {
        var name: String = ""
        var isEnabled: Bool = false
        var mode: Object?
        var x: Double?
        var y: Double?
        var transform: Int?
        var scale: Double = 1
        /// In pixels.
        var modes: [Object: (width: Double, height: Double)] = [:]
    }

    /// A `wl_output`, which exists only while it is on.
    private struct Output {
        var object: Object
        /// Empty before version 4.
        var name: String = ""
        var transform: Int = 0
    }

    private enum Verdict: String {
        case succeeded, failed, cancelled
    }

    private let connection: WaylandConnection
    private var manager: Object?
    private var heads: [Object: Head] = [:]
    /// By the registry's number.
    private var outputs: [UInt32: Output] = [:]
    /// Of the listing to which a configuration refers.
    private var serial: UInt32 = 0
    private var hasBound: Bool = false
    private var onChange: () -> Void = {}

    init(in session: DesktopSession) throws(DesktopError) {
        connection = try WaylandConnection(in: session)
        connection.listenToRegistry { [unowned self] in handleRegistry($0, $1) }
    }

    var isOpen: Bool { connection.isOpen }

    /// Whether the compositor lets programs change its outputs. Known after `displays()`.
    var isManaged: Bool { manager != nil }

    func watched(on loop: EventLoop, onChange: @escaping () -> Void) -> WaylandOutputs {
        self.onChange = onChange
        connection.watch(on: loop, onLoss: onChange)
        return self
    }

    func displays() throws(DesktopError) -> [Display] {
        // The first round trip brings the registry, and the second what was bound from it.
        if !hasBound { try connection.roundTrip() }
        hasBound = true
        try connection.roundTrip()
        return listing
    }

    /// Waits a while for the listing to differ from an earlier one, since it can lag behind a change.
    func displays(after earlier: [Display], within seconds: Double) throws(DesktopError) -> [Display] {
        try connection.dispatch(for: seconds) { listing != earlier }
        return try displays()
    }

    /// A configuration has to name every output. What it does not set stays as it is.
    func configure(_ changes: [DisplayChange]) throws(DesktopError) {
        guard let manager else { return }
        var verdict: Verdict?
        // create_configuration
        let configuration = connection.create(
            wlr_output_configuration, by: 0, of: manager, [wl_argument(), wl_argument(u: serial)]
        ) { event, _ in verdict = Verdict(rawValue: event) }
        for (object, head) in heads {
            add(display(of: head), object, changes.first { $0.name == head.name }, to: configuration)
        }
        // apply
        connection.send(2, to: configuration)
        defer {
            // destroy
            connection.send(4, to: configuration)
            connection.forget(configuration)
        }
        try connection.dispatch(for: DesktopError.timeout) { verdict != nil }
        switch verdict {
        case .succeeded: return
        case .failed: throw .failed("the compositor refused the change.")
        case .cancelled: throw .failed("the outputs changed meanwhile.")
        case nil: throw .timedOut(desktop: WaylandConnection.desktop)
        }
    }

    func switchOffAndOn(_ name: String) throws(DesktopError) {
        guard let display = try displays().first(where: { $0.name == name && $0.isOn }) else { return }
        // The screen must not stay dark, so no signal ends the program between the two steps.
        var all = sigset_t()
        var mask = sigset_t()
        sigfillset(&all)
        pthread_sigmask(SIG_BLOCK, &all, &mask)
        defer { pthread_sigmask(SIG_SETMASK, &mask, nil) }
        try? configure([DisplayChange(name: name, isOn: false)])
        let back = DisplayChange(
            name: name, orientation: display.orientation, position: display.frame, isOn: true)
        // Another program's change cancels a request.
        for _ in 0..<3 {
            _ = try? displays()
            if (try? configure([back])) != nil { return }
        }
        throw .failed("\(name.printable) could not be switched on again.")
    }

    private func add(_ display: Display, _ head: Object, _ change: DisplayChange?, to configuration: Object) {
        guard change?.isOn ?? display.isOn else {
            // disable_head
            return connection.send(1, to: configuration, [wl_argument(o: head)])
        }
        // enable_head
        let settings = connection.create(
            wlr_output_configuration_head, by: 0, of: configuration, [wl_argument(), wl_argument(o: head)])
        defer { connection.forget(settings) }
        if let position = change?.position {
            // set_position
            connection.send(2, to: settings, [position.x, position.y].map { wl_argument(i: Int32($0)) })
        }
        if let orientation = change?.orientation {
            // set_transform
            connection.send(3, to: settings, [wl_argument(i: Int32(display.transform(for: orientation)))])
        }
    }

    // MARK: The listing

    private var listing: [Display] {
        let displays = isManaged ? heads.values.map(display(of:)) : outputs.values.map(display(of:))
        return displays.sorted { $0.name < $1.name }
    }

    private func display(of output: Output) -> Display {
        Display(
            name: output.name, isOn: true, orientation: SensorOrientation(quarterTurns: output.transform),
            isFlipped: output.transform >= 4)
    }

    private func display(of head: Head) -> Display {
        guard head.isEnabled else {
            // sway 1.7 lists an output that has no modes, such as a virtual one, as off while it is on.
            let hasNoModes = head.modes.values.allSatisfy { $0.width == 0 }
            let output = outputs.values.first { hasNoModes && $0.name == head.name }
            return output.map(display(of:)) ?? Display(name: head.name, isOn: false)
        }
        let size = head.mode.flatMap { head.modes[$0] }
        let lengths = [size?.width, size?.height].map { $0.map { Self.logicalLength($0, scale: head.scale) } }
        return Display(
            name: head.name, isOn: true,
            orientation: head.transform.map(SensorOrientation.init(quarterTurns:)),
            frame: Rect([head.x, head.y] + lengths)?.turned(head.transform ?? 0),
            isFlipped: head.transform ?? 0 >= 4)
    }

    /// The protocol gives a scale in 256ths, and compositors choose theirs in 120ths. They round lengths down.
    static func logicalLength(_ pixels: Double, scale: Double) -> Double {
        (pixels * 120 / (scale * 120).rounded()).rounded(.down)
    }

    // MARK: Events

    private func handleRegistry(_ event: String, _ arguments: UnsafePointer<wl_argument>) {
        let number = arguments[0].u
        guard event == "global" else {
            if let output = outputs.removeValue(forKey: number) { connection.forget(output.object) }
            return
        }
        if manager == nil {
            manager = connection.bind(wlr_output_manager, version: 1, ifIn: arguments) { [unowned self] in
                handleManager($0, $1)
            }
        }
        let output = connection.bind(connection.library.output, version: 4, ifIn: arguments) {
            [unowned self] event, arguments in
            if event == "geometry" { outputs[number]?.transform = Int(arguments[7].i) }
            if event == "name" { outputs[number]?.name = String(cString: arguments[0].s) }
            if event == "done" { onChange() }
        }
        outputs[number] = output.map { Output(object: $0) }
    }

    private func handleManager(_ event: String, _ arguments: UnsafePointer<wl_argument>) {
        if event == "head", let head = arguments[0].o {
            heads[head] = Head()
            connection.listen(to: head) { [unowned self] in handle($0, $1, ofHead: head) }
        } else if event == "done" {
            serial = arguments[0].u
            onChange()
        }
    }

    private func handle(_ event: String, _ arguments: UnsafePointer<wl_argument>, ofHead head: Object) {
        switch event {
        case "name": heads[head]?.name = String(cString: arguments[0].s)
        case "enabled": heads[head]?.isEnabled = arguments[0].i != 0
        case "current_mode": heads[head]?.mode = arguments[0].o
        case "transform": heads[head]?.transform = Int(arguments[0].i)
        case "scale": heads[head]?.scale = wl_fixed_to_double(arguments[0].f)
        case "position":
            heads[head]?.x = Double(arguments[0].i)
            heads[head]?.y = Double(arguments[1].i)
        case "mode":
            guard let mode = arguments[0].o else { return }
            connection.listen(to: mode) { [unowned self] in handle($0, $1, ofMode: mode, head: head) }
        case "finished":
            heads[head] = nil
            connection.forget(head)
        default: break
        }
    }

    private func handle(
        _ event: String, _ arguments: UnsafePointer<wl_argument>, ofMode mode: Object, head: Object
    ) {
        if event == "size" {
            heads[head]?.modes[mode] = (Double(arguments[0].i), Double(arguments[1].i))
        } else if event == "finished" {
            heads[head]?.modes[mode] = nil
            connection.forget(mode)
        }
    }
}
