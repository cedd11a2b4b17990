/// A set of interface orientations.
public struct InterfaceOrientationMask: OptionSet, Hashable, Sendable {
    /// One bit for each orientation.
    public let rawValue: UInt8

    /// Creates a set from its bits. Bits that name no orientation are dropped.
    public init(rawValue: UInt8) {
        self.rawValue = rawValue & 0b1111
    }

    /// Creates the set of one orientation.
    public init(_ orientation: InterfaceOrientation) {
        self.init(rawValue: 1 << orientation.turnsFromPortrait)
    }

    /// Only ``InterfaceOrientation/portrait``.
    public static let portrait: Self = Self(InterfaceOrientation.portrait)
    /// Only ``InterfaceOrientation/portraitUpsideDown``.
    public static let portraitUpsideDown: Self = Self(InterfaceOrientation.portraitUpsideDown)
    /// Only ``InterfaceOrientation/landscapeLeft``.
    public static let landscapeLeft: Self = Self(InterfaceOrientation.landscapeLeft)
    /// Only ``InterfaceOrientation/landscapeRight``.
    public static let landscapeRight: Self = Self(InterfaceOrientation.landscapeRight)
    /// Both landscape orientations.
    public static let landscape: Self = [.landscapeLeft, .landscapeRight]
    /// All four orientations.
    public static let all: Self = [.portrait, .portraitUpsideDown, .landscape]

    /// The members, in the order of `InterfaceOrientation.allCases`.
    public var orientations: [InterfaceOrientation] {
        InterfaceOrientation.allCases.filter(allows)
    }
}

extension InterfaceOrientationMask {
    /// The words that people may type for a set.
    package static let words: [(word: String, mask: Self)] =
        InterfaceOrientation.allCases.map { ($0.rawValue, Self($0)) } + [
            ("landscape", .landscape), ("all", .all),
        ]

    package init(orientations: some Sequence<InterfaceOrientation>) {
        self = orientations.reduce(into: []) { $0.formUnion(Self($1)) }
    }

    package var names: [String] { orientations.map(\.rawValue) }

    package func allows(_ orientation: InterfaceOrientation) -> Bool {
        contains(Self(orientation))
    }
}
