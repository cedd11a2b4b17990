import OrientationCore
import UprightHardware
import UprightLinux
import UprightText

/// Hyprland, through `hyprctl`: with `keyword` under a hyprland.conf, and with `eval` under a hyprland.lua.
final class Hyprland: Desktop {
    struct Monitor: Decodable {
        var name: String
        var width: Double
        var height: Double
        var refreshRate: Double?
        var x: Double?
        var y: Double?
        var scale: Double?
        var transform: Int?
        var disabled: Bool?
        var mirrorOf: String?

        var mode: String {
            "\(Int(exactly: width) ?? 0)x\(Int(exactly: height) ?? 0)" + (refreshRate.map { "@\($0)" } ?? "")
        }

        /// The listing has two decimals. A scale is a number of 120ths that gives whole logical pixels, and
        /// Hyprland warns on the screen of any other.
        var exactScale: Double {
            let listed = scale ?? 1
            return [-1, 0, 1].map { (listed * 120).rounded() + $0 }.first { steps in
                abs(steps / 120 - listed) < 0.0051
                    && [width, height].allSatisfy { ($0 * 120).truncatingRemainder(dividingBy: steps) == 0 }
            }.map { $0 / 120 } ?? listed
        }

        var display: Display {
            let orientation = SensorOrientation(quarterTurns: transform ?? 0)
            let frame = Rect([x, y, (width / exactScale).rounded(), (height / exactScale).rounded()])
            return Display(
                name: name, isOn: disabled != true, orientation: orientation,
                frame: mirrorOf ?? "none" == "none" ? frame?.turned(orientation.quarterTurns) : nil)
        }
    }

    private struct Devices: Decodable {
        struct Device: Decodable {
            /// A tablet's pads and tools have none.
            var name: String?
        }

        var touch: [Device]?
        var tablets: [Device]?
    }

    static let instanceVariable: String = "HYPRLAND_INSTANCE_SIGNATURE"
    /// Seconds within which Hyprland opens a device that udev has announced. It sends no event for that.
    private static let deviceDelay: Double = 2

    private var monitors: [Monitor] = []
    private var usesLua: Bool = false
    private var udev: UdevMonitor?

    func displays() throws(CommandError) -> [Display] {
        monitors = try decode([Monitor].self, from: ["hyprctl", "-j", "monitors", "all"])
        return monitors.map(\.display)
    }

    /// A rule by name hides the owner's rule for any output, so it repeats the mode and the scale.
    func apply(_ changes: [DisplayChange]) throws(CommandError) {
        for change in changes {
            guard let monitor = monitors.first(where: { $0.name == change.name }) else { continue }
            let transform = change.orientation?.quarterTurns ?? monitor.transform ?? 0
            let position = change.position.map { "\($0.x)x\($0.y)" }
            // A keyword replaces the whole rule, while Lua adds to it.
            let present = monitor.display.frame.flatMap { $0.x == 0 && $0.y == 0 ? nil : "\($0.x)x\($0.y)" }
            let rule = [monitor.name, monitor.mode, position ?? present ?? "auto", "\(monitor.exactScale)"]
            try set(
                of: monitor.name,
                keywords: [("monitor", rule.joined(separator: ",") + ",transform,\(transform)")],
                lua: "hl.monitor({output = \(Self.lua(monitor.name)), mode = '\(monitor.mode)', "
                    + (position.map { "position = '\($0)', " } ?? "")
                    + "scale = '\(monitor.exactScale)', transform = \(transform)})")
        }
    }

    /// Hyprland turns no device by itself. Of two panels, only the owner knows which one a device lies on.
    func map(_ devices: [TouchDevice], to panels: [Display], among displays: [Display]) throws(CommandError) {
        guard let panel = panels.first(where: \.isOn), let transform = panel.orientation?.quarterTurns else {
            return
        }
        let elsewhere = devices.filter { !$0.lies(on: panel, among: displays) }.map {
            Self.letters(of: $0.name)
        }
        let listed = try decode(Devices.self, from: ["hyprctl", "-j", "devices"])
        let output = panels.count == 1 ? panel.name : nil
        var failure: CommandError?
        for name in ((listed.touch ?? []) + (listed.tablets ?? [])).compactMap(\.name) {
            // It adds "-1" to a name that it has already.
            let stem = name.lastIndex(of: "-").map { Int(name[$0...]) == nil ? name[...] : name[..<$0] } ?? ""
            guard ![name[...], stem].map(Self.letters).contains(where: elsewhere.contains) else { continue }
            do {
                try set(
                    of: name,
                    keywords: [("device[\(name)]:transform", "\(transform)")]
                        + (output.map { [("device[\(name)]:output", $0)] } ?? []),
                    lua: "hl.device({name = \(Self.lua(name)), transform = \(transform)"
                        + (output.map { ", output = \(Self.lua($0))" } ?? "") + "})")
            } catch {
                failure = error
            }
        }
        if let failure { throw failure }
    }

    func eventSources(on loop: EventLoop, onChange: @escaping () -> Void) -> [(any EventSource)?] {
        udev = try? UdevMonitor(subsystems: ["input"], on: loop) { event in
            if case .present(let device) = event, TouchDevice(device) != nil {
                loop.schedule(after: Self.deviceDelay, handler: onChange)
            }
        }
        let folder = Process.environment("XDG_RUNTIME_DIR") ?? ""
        let path = Process.environment(Self.instanceVariable).map { "\(folder)/hypr/\($0)/.socket2.sock" }
        return [
            EventSocket(path: path, keywords: ["configreloaded>>"], on: loop, onChange: onChange),
            WaylandOutputEvents(on: loop, onChange: onChange),
        ]
    }

    /// A string of Lua. All but letters and digits are escaped, since hyprctl gives "/" and ";" a meaning too.
    static func lua(_ text: String) -> String {
        let pieces = text.utf8.map {
            isAlphanumeric($0) ? String(Unicode.Scalar($0)) : "\\" + String(1000 + Int($0)).dropFirst()
        }
        return "'\(pieces.joined())'"
    }

    /// What is left of a device's name whichever way a version of Hyprland rewrites it.
    private static func letters(of name: some StringProtocol) -> [UInt8] {
        name.lowercased().utf8.filter(isAlphanumeric)
    }

    private static func isAlphanumeric(_ byte: UInt8) -> Bool {
        let character = Character(Unicode.Scalar(byte))
        return character.isASCII && (character.isLetter || character.isNumber)
    }

    /// Tries the keywords, unless Lua has worked before. A keyword cannot quote, so some names get only Lua.
    private func set(of name: String, keywords: [(String, String)], lua: String) throws(CommandError) {
        var refusal = CommandError.failed("Hyprland's keywords cannot quote the name \(name.quoted).")
        if !usesLua, name.utf8.allSatisfy({ Self.isAlphanumeric($0) || "-_.:()".utf8.contains($0) }) {
            do {
                for (keyword, value) in keywords { try send(["keyword", keyword, value]) }
                return
            } catch {
                guard !error.isTimeout else { throw error }
                refusal = error
            }
        }
        do {
            try send(["eval", lua])
            usesLua = true
        } catch {
            throw usesLua || error.isTimeout ? error : .failed("\(refusal) \(error)")
        }
    }

    /// hyprctl's status may be 0 after a refusal.
    private func send(_ words: [String]) throws(CommandError) {
        let reply = try Program.run(["hyprctl"] + words).trimmed
        guard reply == "ok" else { throw .failed("hyprctl \(words[0]) failed (\(reply.quoted)).") }
    }
}
