/// Whether the unrotated picture is taller or wider.
package enum PanelShape: String, CaseIterable, Sendable {
    case portrait, landscape

    package init(width: Int, height: Int) {
        self = height > width ? .portrait : .landscape
    }

    /// Clockwise quarter turns from the panel's natural position to portrait.
    var turnsToPortrait: Int { self == .portrait ? 0 : 1 }

    /// The interface orientation of the unrotated picture.
    package var naturalOrientation: InterfaceOrientation { InterfaceOrientation(.normal, panel: self) }
}
