import OrientationCore
import UprightLinux
import UprightText

/// sway, through its socket, which sway-ipc(7) describes.
final class Sway: Desktop {
    private enum MessageType: UInt32 {
        case runCommand = 0
        case subscribe = 2
        case getOutputs = 3
        case getVersion = 7
        case getInputs = 100
    }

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

    private struct Outcome: Decodable {
        var success: Bool
        var error: String?
    }

    private struct Version: Decodable {
        var loadedConfigFileName: String?
    }

    /// In Wayland's order, which is anticlockwise. sway counts clockwise.
    private static let transforms: [String] = [
        "normal", "270", "180", "90", "flipped", "flipped-270", "flipped-180", "flipped-90",
    ]
    /// A message starts with this, the length of its payload and its type.
    private static let magic: [UInt8] = Array("i3-ipc".utf8)
    private static let headerSize: Int = magic.count + 8

    private let session: DesktopSession
    private let socket: DesktopSocket
    private var listed: [Display] = []

    init(in session: DesktopSession) {
        self.session = session
        socket = DesktopSocket(desktop: "sway", variable: "SWAYSOCK", path: session["SWAYSOCK"])
    }

    func displays() throws(DesktopError) -> [Display] {
        let outputs = try [Output](reply: ask(.getOutputs), of: "sway")
        listed = outputs.filter { $0.nonDesktop != true }.map { output in
            let transform = output.transform.flatMap(Self.transforms.firstIndex)
            return Display(
                name: output.name, isOn: output.active ?? false,
                orientation: transform.map(SensorOrientation.init(quarterTurns:)),
                frame: Rect(["x", "y", "width", "height"].map { output.rect?[$0] }),
                isFlipped: transform ?? 0 >= 4)
        }
        return listed
    }

    func apply(_ changes: [DisplayChange]) throws(DesktopError) {
        var commands: [String] = []
        for change in changes {
            guard let display = listed.first(where: { $0.name == change.name }) else { continue }
            let turn = change.orientation.map { " transform " + Self.transforms[display.transform(for: $0)] }
            let move = change.position.map { " position \($0.x) \($0.y)" }
            commands.append(try "output \(Self.word(change.name))" + (turn ?? "") + (move ?? ""))
        }
        try run(commands.joined(separator: "; "))
    }

    /// sway turns a device with the output that it is mapped to. Of two panels, only the owner knows which.
    func map(_ devices: [TouchDevice], to panels: [Display], among displays: [Display]) throws(DesktopError) {
        guard panels.count == 1, let panel = panels.first else {
            return try SetupPlan(for: session, panels: panels, among: displays, devices: devices).checkTouch()
        }
        let elsewhere = devices.filter { !$0.lies(on: panel, among: displays) }.map(\.name)
        var failure: DesktopError?
        for input in try [Input](reply: ask(.getInputs), of: "sway") {
            guard ["touch", "tablet_tool"].contains(input.type), let id = input.identifier,
                !elsewhere.contains(input.name?.trimmed ?? "")
            else { continue }
            do {
                try run("input \(Self.word(id)) map_to_output \(Self.word(panel.name))")
            } catch {
                failure = error
            }
        }
        if let failure { throw failure }
    }

    /// A reload drops the mappings even if no output changes. Older versions have no event for outputs.
    func eventSources(on loop: EventLoop, onChange: @escaping () -> Void) -> [(any EventSource)?] {
        let events = try? EventSocket(
            socket, subscription: Self.message(.subscribe, #"["workspace", "input"]"#),
            keywords: [#""reload""#, #""added""#], on: loop, onChange: onChange)
        return [events, try? WaylandOutputs(in: session).watched(on: loop, onChange: onChange)]
    }

    /// The file that sway has read.
    func configurationPath() throws(DesktopError) -> String? {
        try Version(reply: ask(.getVersion), of: "sway").loadedConfigFileName
    }

    /// A name as one word of sway's command language, in which ";" starts a command and "$" a variable.
    ///
    /// That language keeps the backslash of an escape, so some names cannot be written in it at all.
    static func word(_ name: String) throws(DesktopError) -> String {
        let scalars = name.unicodeScalars
        guard let quote = "\"'".unicodeScalars.first(where: { !scalars.contains($0) }),
            !scalars.contains(where: { $0 == "\\" || $0 < " " }), name != "*"
        else { throw .failed("sway's commands cannot quote the name \(name.quoted).") }
        return "\(quote)\(scalars.map { $0 == "$" ? "$$" : String($0) }.joined())\(quote)"
    }

    private func run(_ command: String) throws(DesktopError) {
        let outcomes = try [Outcome](reply: ask(.runCommand, command), of: "sway")
        if let refusal = outcomes.first(where: { !$0.success }) {
            throw .failed("sway refused the command: \((refusal.error ?? command).quoted).")
        }
    }

    private func ask(_ type: MessageType, _ payload: String = "") throws(DesktopError) -> [UInt8] {
        let reply = try socket.exchange(Self.message(type, payload)) { bytes in
            guard bytes.count >= Self.headerSize else { return false }
            let length = bytes.withUnsafeBytes {
                $0.loadUnaligned(fromByteOffset: Self.magic.count, as: UInt32.self)
            }
            return bytes.count - Self.headerSize >= length
        }
        return Array(reply.dropFirst(Self.headerSize))
    }

    private static func message(_ type: MessageType, _ payload: String) -> [UInt8] {
        magic + [UInt32(payload.utf8.count), type.rawValue].withUnsafeBytes(Array.init) + payload.utf8
    }
}
