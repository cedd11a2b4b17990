import FoundationEssentials
import OrientationCore
import UprightText

/// sway, through `swaymsg`.
final class Sway: Desktop {
    /// An element of `get_outputs` or `get_inputs`.
    private struct Item: Decodable {
        var name: String?
        var transform: String?
        var type: String?
        var identifier: String?
        var active: Bool?
        var nonDesktop: Bool?
    }

    /// sway counts clockwise, and Wayland anticlockwise.
    private static let transforms: [String] = ["normal", "270", "180", "90"]

    func displays() throws(CommandError) -> [Display] {
        try list("get_outputs").compactMap { output in
            guard let name = output.name, output.nonDesktop != true else { return nil }
            return Display(
                name: name, isOn: output.active ?? false,
                orientation: SensorOrientation(word: output.transform ?? "", in: Self.transforms))
        }
    }

    func turn(_ display: Display, to orientation: SensorOrientation) throws(CommandError) {
        try send("output \(Self.word(display.name)) transform \(Self.transforms[orientation.quarterTurns])")
    }

    func map(_ devices: [(device: TouchDevice, isOnDisplay: Bool)], to display: Display) throws(CommandError)
    {
        let elsewhere = devices.filter { !$0.isOnDisplay }.map(\.device.name)
        var failure: CommandError?
        for input in try list("get_inputs") {
            guard ["touch", "tablet_tool"].contains(input.type), let id = input.identifier,
                !elsewhere.contains(input.name?.trimmed ?? "")
            else { continue }
            do {
                try send("input \(Self.word(id)) map_to_output \(Self.word(display.name))")
            } catch {
                failure = error
            }
        }
        if let failure { throw failure }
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

    private func list(_ type: String) throws(CommandError) -> [Item] {
        let reply = try Program.run(["swaymsg", "--raw", "--type", type])
        let decoder = JSONDecoder()
        decoder.keyDecodingStrategy = .convertFromSnakeCase
        guard let items = try? decoder.decode([Item].self, from: Data(reply.utf8)) else {
            throw .failed("swaymsg's answer is not understood: \(reply.quoted).")
        }
        return items
    }
}
