import OrientationCore

/// Decides the commands that take the outputs from how they are to how they should be.
///
/// A turn takes two steps. The panels turn first, and outputs are moved only if they then lie wrongly: a
/// compositor that arranges them by itself stops doing so once it is given positions.
struct Arrangement {
    /// Whether a turn has been asked for that the desktop does not show yet.
    private(set) var isTurning: Bool = false

    /// The owner's layout. Every target comes from it, so that turning back restores it exactly.
    private var original: Layout = Layout([], panels: [])
    private var target: [String: Rect] = [:]
    /// What was last asked for. A blanked output lists its old transform, and takes this one when it wakes.
    private var requested: SensorOrientation?
    /// Once true, positions go with the turn, which spares the desktop a moment of overlap.
    private var needsPositions: Bool = false

    mutating func turns(
        of panels: [Display], among displays: [Display], to orientation: SensorOrientation
    ) -> [DisplayChange] {
        let layout = Layout(displays, panels: panels.map(\.name))
        let isUnderWay = isTurning && Set(layout.frames.keys) == Set(target.keys)
        if !isUnderWay, !layout.matches(target) { original = layout }
        target = original.frames(at: orientation)
        let isCountermanded = isTurning && requested != orientation
        let names = panels.filter { $0.isOn && ($0.orientation != orientation || isCountermanded) }.map(
            \.name)
        guard !names.isEmpty else { return [] }
        isTurning = true
        requested = orientation
        let positions = needsPositions && isMisplaced(displays) ? target : [:]
        return Set(names + positions.keys).sorted().map {
            DisplayChange(
                name: $0, orientation: names.contains($0) ? orientation : nil, position: positions[$0])
        }
    }

    /// Every output gets a position or none does, because those without one are put to the right of the rest.
    mutating func moves(
        of panels: [Display], among displays: [Display], to orientation: SensorOrientation
    ) -> [DisplayChange] {
        isTurning = panels.contains { $0.isOn && $0.orientation ?? orientation != orientation }
        guard !isTurning, isMisplaced(displays) else { return [] }
        needsPositions = true
        return target.sorted { $0.key < $1.key }.map { DisplayChange(name: $0.key, position: $0.value) }
    }

    private func isMisplaced(_ displays: [Display]) -> Bool {
        target.count > 1
            && displays.contains { display in
                display.frame.flatMap { target[display.name]?.hasOrigin(of: $0) } == false
            }
    }
}
