import OrientationCore
import UprightLinux
import UprightText

/// A screen, as a desktop lists it.
struct Display: Equatable {
    var name: String
    var isOn: Bool
    /// The edge at which the picture's top lies, if the desktop says.
    var orientation: SensorOrientation?
    var frame: Rect?
    /// Whether the picture is mirrored, as for a teleprompter. A turn keeps that.
    var isFlipped: Bool = false

    var isBuiltIn: Bool { BuiltInDisplay.isBuiltIn(connector: name) }

    /// Wayland's number for the transform that shows this orientation.
    func transform(for orientation: SensorOrientation) -> Int {
        orientation.quarterTurns + (isFlipped ? 4 : 0)
    }
}

/// Picks the outputs that turn: the named ones, else the built-in panels, else the only output there is.
///
/// It remembers, so that a monitor is not turned in place of a panel that has gone, and a lone output goes on
/// turning when a second comes.
struct PanelChoice {
    private let named: [String]
    private var chosen: [String] = []

    init(outputs: [String]) {
        named = outputs
    }

    mutating func panels(among displays: [Display]) throws(DesktopError) -> [Display] {
        let names = displays.map(\.name.quoted).alternatives
        guard !displays.isEmpty else { throw .failed("the desktop has no output.") }
        if !named.isEmpty {
            chosen = named
        } else if displays.contains(where: \.isBuiltIn) {
            chosen = displays.filter(\.isBuiltIn).map(\.name)
        } else if chosen.isEmpty, displays.count == 1 {
            chosen = [displays[0].name]
        }
        guard let first = chosen.first else {
            throw .failed("no output is a built-in panel. Choose \(names) with --output.")
        }
        let panels = displays.filter { chosen.contains($0.name) }.sorted { $0.name < $1.name }
        guard !panels.isEmpty else {
            throw .failed("there is no output \(first.quoted). Choose from \(names).")
        }
        return panels
    }
}
