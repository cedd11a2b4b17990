import OrientationCore

/// A way to hold the device, by the side of the picture that is towards the ceiling.
enum Pose: CaseIterable {
    case topUp, leftUp, bottomUp, rightUp, faceUp, faceDown

    /// The one nearest to a reading in the picture's axes.
    init(nearestTo reading: Vector) {
        self = Self.allCases.max { $0.reading.dot(reading) < $1.reading.dot(reading) } ?? .topUp
    }

    /// What a rightly mounted sensor reads, in g.
    var reading: Vector {
        switch self {
        case .topUp: Vector(x: 0, y: -1, z: 0)
        case .leftUp: Vector(x: 1, y: 0, z: 0)
        case .bottomUp: Vector(x: 0, y: 1, z: 0)
        case .rightUp: Vector(x: -1, y: 0, z: 0)
        case .faceUp: Vector(x: 0, y: 0, z: 1)
        case .faceDown: Vector(x: 0, y: 0, z: -1)
        }
    }

    var name: String {
        switch self {
        case .topUp: "top edge up"
        case .leftUp: "left edge up"
        case .bottomUp: "bottom edge up"
        case .rightUp: "right edge up"
        case .faceUp: "screen facing up"
        case .faceDown: "screen facing down"
        }
    }

    var instruction: String {
        switch self {
        case .topUp: "Stand the screen upright, so that this text is the right way up."
        case .leftUp, .bottomUp, .rightUp:
            "Turn it like a steering wheel, until the arrow points at the ceiling."
        case .faceUp: "Lay the screen flat, so that it faces the ceiling."
        case .faceDown: "Lay the screen flat, so that it faces the floor."
        }
    }

    /// The picture is held still, so an arrow on it cannot be misread, as "left" or "clockwise" can.
    var drawing: [String] {
        let inside: [String] =
            switch self {
            case .topUp: [#"/\"#, #"/  \"#, #"/_  _\"#, "||", "||"]
            case .leftUp:
                [
                    "  /|            ", " / +-----------+", "<              |", #" \ +-----------+"#,
                    #"  \|            "#,
                ]
            case .bottomUp: ["||", "_||_", #"\    /"#, #"\  /"#, #"\/"#]
            case .rightUp:
                [
                    #"            |\  "#, #"+-----------+ \ "#, "|              >", "+-----------+ / ",
                    "            |/  ",
                ]
            case .faceUp:
                [
                    "^    ^    ^ ", "|    |    | ", "  __________________", " /      screen     /",
                    "/_________________/ ",
                ]
            case .faceDown:
                [
                    "  __________________", " /       back      /", "/_________________/ ", "|    |    | ",
                    "v    v    v ",
                ]
            }
        let width = 26
        let edge = "+" + String(repeating: "-", count: width) + "+"
        let rows = inside.map { ("".padded(to: (width - $0.count) / 2) + $0).padded(to: width) }
        return [edge] + rows.map { "|\($0)|" } + [edge]
    }
}
