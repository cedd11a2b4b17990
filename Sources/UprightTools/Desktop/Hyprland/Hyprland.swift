import OrientationCore
import UprightHardware
import UprightLinux
import UprightText

/// Hyprland, through its socket: with `keyword` under a hyprland.conf, and with `eval` under a hyprland.lua.
///
/// An output has the rule of its name, or else one for its description or for any output. Rules cannot be read,
/// and a new one hides the others. So a new rule repeats all that the listing says.
final class Hyprland: Desktop {
    private struct Devices: Decodable {
        struct Device: Decodable {
            /// A tablet's pads and tools have none.
            var name: String?
        }

        var touch: [Device]?
        var tablets: [Device]?
    }

    /// Seconds within which Hyprland opens a device that udev has announced. It sends no event for that.
    private static let deviceDelay: Double = 2
    /// Seconds after which a turn that is not listed has had no effect.
    private static let turnDelay: Double = 0.9
    /// The matrices that Hyprland gives libinput for each number of a device's `transform`.
    private static let deviceTransforms: [TouchMatrix] = [TouchMatrix.identity, .reflectionInX].flatMap {
        flip in
        (0..<4).map { flip * TouchMatrix(quarterTurns: $0) }
    }

    private let session: DesktopSession
    private var monitors: [HyprlandMonitor] = []
    private var usesLua: Bool = false
    /// For each output, since when it has been asked in vain to leave the transform that it has.
    private var unmoved: [String: (transform: Int?, since: Double)] = [:]
    private var udev: UdevMonitor?

    init(in session: DesktopSession) {
        self.session = session
    }

    func displays() throws(DesktopError) -> [Display] {
        monitors = try [HyprlandMonitor](reply: ask("j/monitors all"), of: "Hyprland")
        unmoved = unmoved.filter { name, asked in
            monitors.contains { $0.name == name && $0.transform == asked.transform && $0.dpmsStatus != false }
        }
        return monitors.map(\.display)
    }

    func apply(_ changes: [DisplayChange]) throws(DesktopError) {
        for change in changes {
            guard let monitor = monitors.first(where: { $0.name == change.name }) else { continue }
            let transform = change.orientation.map(monitor.display.transform) ?? monitor.transform ?? 0
            let position = change.position.map { "\($0.x)x\($0.y)" }
            let mirrored = monitors.first { $0.id.map(String.init) == monitor.mirrorOf ?? "none" }
            let settings =
                [("transform", "\(transform)")] + monitor.colourSettings
                + (mirrored.map { [("mirror", $0.name)] } ?? [])
            // The short form keeps the rest of the rule, but does nothing unless there is one of that name.
            let since = unmoved[monitor.name]?.since ?? Uptime.awake
            let isShort = position == nil && Uptime.awake - since < Self.turnDelay
            let rule =
                isShort
                ? [monitor.name, "transform", "\(transform)"]
                : Self.wholeRule(for: monitor, at: position, settings)
            let fields =
                [("output", monitor.name), ("mode", monitor.mode), ("scale", "\(monitor.exactScale)")]
                + (position.map { [("position", $0)] } ?? []) + settings
            try set(keywords: [("monitor", rule)], lua: "hl.monitor(\(Self.luaTable(fields)))")
            unmoved[monitor.name] = transform == monitor.transform ? nil : (monitor.transform, since)
        }
    }

    /// Hyprland turns no device by itself. Of two panels, only the owner knows which one a device lies on.
    func map(_ devices: [TouchDevice], to panels: [Display], among displays: [Display]) throws(DesktopError) {
        guard let panel = panels.first(where: \.isOn), let orientation = panel.orientation else { return }
        let turn = Self.deviceTransforms[panel.transform(for: orientation)]
        let listed = try Devices(reply: ask("j/devices"), of: "Hyprland")
        var failure: DesktopError?
        for name in ((listed.touch ?? []) + (listed.tablets ?? [])).compactMap(\.name) {
            let device = devices.first { Self.isName(name, of: $0) }
            guard device?.lies(on: panel, among: displays) != false else { continue }
            do throws(DesktopError) {
                // The transform takes the place of libinput's calibration, so it has to include that.
                let wanted = turn * (device?.calibration ?? .identity)
                guard let transform = Self.deviceTransforms.firstIndex(where: wanted.isClose) else {
                    throw .failed("Hyprland cannot turn \(name.quoted) without dropping its calibration.")
                }
                let settings =
                    [("transform", "\(transform)")] + (panels.count == 1 ? [("output", panel.name)] : [])
                try set(
                    of: name, keywords: settings.map { ("device[\(name)]:\($0)", [$1]) },
                    lua: "hl.device(\(Self.luaTable([("name", name)] + settings)))")
            } catch {
                failure = error
            }
        }
        if let failure { throw failure }
        if panels.count > 1 {
            try SetupPlan(for: session, panels: panels, among: displays, devices: devices).checkTouch()
        }
    }

    func eventSources(on loop: EventLoop, onChange: @escaping () -> Void) -> [(any EventSource)?] {
        udev = try? UdevMonitor(subsystems: ["input"], on: loop) { event in
            if case .present(let device) = event, TouchDevice(device) != nil {
                loop.schedule(after: Self.deviceDelay, handler: onChange)
            }
        }
        return [
            try? EventSocket(
                socket(".socket2.sock"), keywords: ["configreloaded>>"], on: loop, onChange: onChange),
            try? WaylandOutputs(in: session).watched(on: loop, onChange: onChange),
        ]
    }

    // MARK: Its two languages

    /// A string of Lua. All but letters and digits are escaped, since a request gives "/" and ";" a meaning too.
    static func lua(_ text: String) -> String {
        let pieces = text.utf8.map {
            isAlphanumeric($0) ? String(Unicode.Scalar($0)) : "\\" + String(1000 + Int($0)).dropFirst()
        }
        return "'\(pieces.joined())'"
    }

    private static func luaTable(_ fields: [(String, String)]) -> String {
        let numeric = ["transform", "bitdepth", "sdrbrightness", "sdrsaturation"]
        return "{" + fields.map { "\($0) = \(numeric.contains($0) ? $1 : lua($1))" }.joined(separator: ", ")
            + "}"
    }

    private static func wholeRule(
        for monitor: HyprlandMonitor, at position: String?, _ settings: [(String, String)]
    ) -> [String] {
        let present = monitor.display.frame.flatMap { $0.x == 0 && $0.y == 0 ? nil : "\($0.x)x\($0.y)" }
        return [monitor.name, monitor.mode, position ?? present ?? "auto", "\(monitor.exactScale)"]
            + settings.flatMap { [$0, $1] } + (monitor.vrr == true ? ["vrr", "1"] : [])
    }

    /// Each version rewrites a device's name in its own way, and adds "-1" to one that it has already.
    private static func isName(_ name: String, of device: TouchDevice) -> Bool {
        func letters(of name: some StringProtocol) -> [UInt8] {
            name.lowercased().utf8.filter(isAlphanumeric)
        }
        let stem =
            name.lastIndex(of: "-").map { Int(name[$0...]) == nil ? name[...] : name[..<$0] } ?? name[...]
        return [name[...], stem].map(letters).contains(letters(of: device.name))
    }

    private static func isAlphanumeric(_ byte: UInt8) -> Bool {
        let character = Character(Unicode.Scalar(byte))
        return character.isASCII && (character.isLetter || character.isNumber)
    }

    /// Tries the keywords, unless Lua has worked before. A keyword cannot quote, so some names get only Lua.
    private func set(of name: String = "", keywords: [(String, [String])], lua: String) throws(DesktopError) {
        var refusals: [String] = []
        let unquotable = ([name] + keywords.flatMap(\.1)).first { word in
            !word.utf8.allSatisfy { Self.isAlphanumeric($0) || "-_.:()@".utf8.contains($0) }
        }
        if let unquotable {
            refusals.append("a keyword cannot quote \(unquotable.quoted)")
        } else if !usesLua {
            for (keyword, values) in keywords where refusals.isEmpty {
                refusals += try refusal(of: "/keyword \(keyword) \(values.joined(separator: ","))")
            }
            if refusals.isEmpty { return }
        }
        let luaRefusal = try refusal(of: "/eval " + lua)
        guard luaRefusal.isEmpty else {
            throw .failed(
                "Hyprland refused the change: \((refusals + luaRefusal).joined(separator: ", and ")).")
        }
        usesLua = true
    }

    // MARK: Its sockets

    /// What Hyprland says against a request, or nothing.
    private func refusal(of request: String) throws(DesktopError) -> [String] {
        let reply = String(decoding: try ask(request), as: UTF8.self).trimmed
        return reply == "ok" ? [] : [reply.quoted]
    }

    /// A request is its flags, a slash and a command. Hyprland closes the connection after the reply.
    private func ask(_ request: String) throws(DesktopError) -> [UInt8] {
        try socket(".socket.sock").exchange(Array(request.utf8)) { _ in false }
    }

    private func socket(_ name: String) -> DesktopSocket {
        let variable = "HYPRLAND_INSTANCE_SIGNATURE"
        let path = session[variable].map { "\(session["XDG_RUNTIME_DIR"] ?? "")/hypr/\($0)/\(name)" }
        return DesktopSocket(desktop: "Hyprland", variable: variable, path: path)
    }
}
