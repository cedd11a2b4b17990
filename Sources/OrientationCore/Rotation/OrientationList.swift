/// Orientations as people name them: by the picture's shape, such as "portrait", or by an edge, such as "left-up".
///
/// What an edge means depends on the panel's shape, which can be learned late, so the two are kept apart.
package struct OrientationList: Equatable, Sendable {
    package static let all: OrientationList = OrientationList(.all)

    /// Every word that names one or more orientations.
    package static let words: [(word: String, list: OrientationList)] =
        SensorOrientation.allCases.map { ($0.rawValue, OrientationList(edges: [$0])) }
        + InterfaceOrientationMask.words.map { ($0.word, OrientationList($0.mask)) }

    /// What xrandr and others call the edges. Spelling alone would lead from these to a wrong word.
    package static let synonyms: KeyValuePairs<String, String> = [
        "left": "left-up", "right": "right-up", "inverted": "bottom-up", "upside-down": "bottom-up",
        "top-up": "normal",
    ]

    private var named: InterfaceOrientationMask
    private var edges: Set<SensorOrientation>

    package init(_ named: InterfaceOrientationMask = [], edges: Set<SensorOrientation> = []) {
        self.named = named
        self.edges = edges
    }

    package var isEmpty: Bool { named.isEmpty && edges.isEmpty }

    package var names: [String] {
        SensorOrientation.allCases.filter(edges.contains).map(\.rawValue) + named.names
    }

    package mutating func formUnion(_ other: OrientationList) {
        named.formUnion(other.named)
        edges.formUnion(other.edges)
    }

    /// The edges of the panel that it names.
    package func edges(on panel: PanelShape) -> [SensorOrientation] {
        SensorOrientation.allCases.filter { mask(on: panel).allows(InterfaceOrientation($0, panel: panel)) }
    }

    package func mask(on panel: PanelShape) -> InterfaceOrientationMask {
        named.union(
            InterfaceOrientationMask(orientations: edges.map { InterfaceOrientation($0, panel: panel) }))
    }
}
