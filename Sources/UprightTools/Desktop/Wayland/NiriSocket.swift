import UprightText

/// Changes niri's outputs through its socket, which takes a line of JSON and answers with one.
///
/// niri has wlr output management too, but takes a configuration for the whole of the owner's settings: a turn
/// would reset the scale, the mode and the output's colours.
struct NiriSocket {
    private struct Reply: Decodable {
        enum CodingKeys: String, CodingKey {
            case refusal = "Err"
        }

        var refusal: String?
    }

    /// In Wayland's order.
    private static let transforms: [String] = [
        "Normal", "90", "180", "270", "Flipped", "Flipped90", "Flipped180", "Flipped270",
    ]

    private let socket: DesktopSocket

    init(in session: DesktopSession) {
        socket = DesktopSocket(desktop: "niri", variable: "NIRI_SOCKET", path: session["NIRI_SOCKET"])
    }

    func configure(_ changes: [DisplayChange], among displays: [Display]) throws(DesktopError) {
        for change in changes {
            guard let display = displays.first(where: { $0.name == change.name }) else { continue }
            if let orientation = change.orientation {
                let transform = JSON(Self.transforms[display.transform(for: orientation)])
                try send(["Transform": ["transform": transform]], to: change.name)
            }
            if let position = change.position {
                let origin: JSON = ["x": JSON(Double(position.x)), "y": JSON(Double(position.y))]
                try send(["Position": ["position": ["Specific": origin]]], to: change.name)
            }
        }
    }

    private func send(_ action: JSON, to output: String) throws(DesktopError) {
        let request: JSON = ["Output": ["output": JSON(output), "action": action]]
        let line = try socket.exchange(Array((request.line + "\n").utf8)) { $0.last == UInt8(ascii: "\n") }
        if let refusal = try Reply(reply: line, of: "niri").refusal {
            throw .failed("niri refused the change: \(refusal.quoted).")
        }
    }
}
