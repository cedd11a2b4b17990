import OrientationCore
import UprightLinux
import UprightText

/// sway, through `swaymsg`.
final class Sway: Desktop {
    private struct Output: Decodable {
        var name: String
        var active: Bool?
        var nonDesktop: Bool?
        var transform: String?
        var rect: [String: Double]?
    }

    private struct Input: Decodable {
        var name: String?
        var type: String?
        var identifier: String?
    }

    /// sway counts clockwise, and Wayland anticlockwise.
    private static let transforms: [String] = ["normal", "270", "180", "90"]
    private static let subscribe: UInt32 = 2

    func displays() throws(CommandError) -> [Display] {
        try decode([Output].self, from: ["swaymsg", "--raw", "--type", "get_outputs"])
            .filter { $0.nonDesktop != true }.map { output in
                Display(
                    name: output.name, isOn: output.active ?? false,
                    orientation: output.transform.map { SensorOrientation(word: $0, in: Self.transforms) },
                    frame: Rect(["x", "y", "width", "height"].map { output.rect?[$0] }))
            }
    }

    func apply(_ changes: [DisplayChange]) throws(CommandError) {
        let commands = try changes.map { change throws(CommandError) in
            let transform = change.orientation.map { " transform \(Self.transforms[$0.quarterTurns])" } ?? ""
            let position = change.position.map { " position \($0.x) \($0.y)" } ?? ""
            return try "output \(Self.word(change.name))" + transform + position
        }
        try send(commands.joined(separator: "; "))
    }

    /// sway turns a device with the output that it is mapped to. Of two panels, only the owner knows which.
    func map(_ devices: [TouchDevice], to panels: [Display], among displays: [Display]) throws(CommandError) {
        guard panels.count == 1, let panel = panels.first else { return }
        let elsewhere = devices.filter { !$0.lies(on: panel, among: displays) }.map(\.name)
        var failure: CommandError?
        for input in try decode([Input].self, from: ["swaymsg", "--raw", "--type", "get_inputs"]) {
            guard ["touch", "tablet_tool"].contains(input.type), let id = input.identifier,
                !elsewhere.contains(input.name?.trimmed ?? "")
            else { continue }
            do {
                try send("input \(Self.word(id)) map_to_output \(Self.word(panel.name))")
            } catch {
                failure = error
            }
        }
        if let failure { throw failure }
    }

    /// A reload drops the mappings even if no output changes. Older versions have no event for outputs.
    func eventSources(on loop: EventLoop, onChange: @escaping () -> Void) -> [(any EventSource)?] {
        let socket = EventSocket(
            path: Process.environment("SWAYSOCK"), keywords: [#""reload""#, #""added""#], on: loop,
            onChange: onChange)
        let topics = Array(#"["workspace", "input"]"#.utf8)
        socket?.send(Array("i3-ipc".utf8) + UInt32(topics.count).bytes + Self.subscribe.bytes + topics)
        return [socket, WaylandOutputEvents(on: loop, onChange: onChange)]
    }

    /// A name as one word of sway's command language, in which ";" starts a command and "$" a variable.
    ///
    /// That language keeps the backslash of an escape, so some names cannot be written in it at all.
    static func word(_ name: String) throws(CommandError) -> String {
        let scalars = name.unicodeScalars
        guard let quote = "\"'".unicodeScalars.first(where: { !scalars.contains($0) }),
            !scalars.contains(where: { $0 == "\\" || $0 < " " }), name != "*"
        else { throw .failed("sway's commands cannot quote the name \(name.quoted).") }
        return "\(quote)\(scalars.map { $0 == "$" ? "$$" : String($0) }.joined())\(quote)"
    }

    private func send(_ command: String) throws(CommandError) {
        try Program.run(["swaymsg", "--", command])
    }
}
