import FoundationEssentials
import OrientationCore
import UprightText

/// Asks Plasma for its outputs. Its tool is the one way that both Plasma 5 and 6 have, on X11 and on Wayland.
enum KScreenOutputs {
    private struct Configuration: Decodable {
        struct Output: Decodable {
            let name: String
            let connected: Bool
            let enabled: Bool
            let rotation: Int
        }

        let outputs: [Output]
    }

    /// KScreen's rotations, which include the panel's mounting. The higher ones are flipped.
    private static let topEdges: [Int: SensorOrientation] = [
        1: .normal, 2: .leftUp, 4: .bottomUp, 8: .rightUp,
    ]

    static func list() throws(CommandError) -> [Display] {
        let reply = try Program.run(["kscreen-doctor", "--json"])
        guard let configuration = try? JSONDecoder().decode(Configuration.self, from: Data(reply.utf8)) else {
            throw .failed("kscreen-doctor's answer is not understood: \(reply.quoted).")
        }
        return configuration.outputs.filter(\.connected).map { output in
            let edge = topEdges[output.rotation]
            return Display(name: output.name, isOn: output.enabled, orientation: edge, isFlipped: edge == nil)
        }
    }
}
