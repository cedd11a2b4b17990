import OrientationCore

/// Where the outputs lie, and where they must lie after a turn so that those that touch still do.
///
/// The first panel stays. The others are placed one by one, each against one that it touched, on the same
/// side, and slide along the edge if they would lose contact or overlap. Two panels are parts of one device,
/// so the side on which they meet turns with it.
struct Layout {
    private struct Contact {
        var neighbour: String
        /// Of the neighbour.
        var side: Rect.Side
        /// Along that side, from its start.
        var offset: Int
    }

    let frames: [String: Rect]
    /// The outputs that turn, with what they show in this layout.
    private let panels: [String: SensorOrientation]

    init(_ displays: [Display], panels names: [String]) {
        let lit = displays.filter(\.isOn)
        frames = lit.reduce(into: [:]) { $0[$1.name] = $1.frame }
        panels = lit.filter { names.contains($0.name) }.reduce(into: [:]) { $0[$1.name] = $1.orientation }
    }

    /// Whether the outputs lie at these frames, whichever way the panels are turned.
    func matches(_ others: [String: Rect]) -> Bool {
        frames.count == others.count && others.allSatisfy { shapes(of: $0.key).contains($0.value) }
    }

    func frames(at orientation: SensorOrientation) -> [String: Rect] {
        var waiting = frames.sorted {
            (panels[$0.key] == nil ? 1 : 0, $0.key) < (panels[$1.key] == nil ? 1 : 0, $1.key)
        }
        var placed: [String: Rect] = [:]
        while !waiting.isEmpty {
            let next = waiting.firstIndex {
                mirrored(by: $0.key, among: placed) != nil
                    || !contacts(of: $0.key, placed, orientation).isEmpty
            }
            let (name, old) = waiting.remove(at: next ?? 0)
            let frame = old.turned(quarters(of: name, to: orientation))
            placed[name] =
                mirrored(by: name, among: placed).map { frame.moved(x: $0.x, y: $0.y) }
                ?? place(name, frame, keeping: contacts(of: name, placed, orientation), among: placed)
        }
        // X11 and Xwayland have no negative coordinates, so the whole keeps its top left corner.
        func shift(_ edge: (Rect) -> Int) -> Int {
            (frames.values.map(edge).min() ?? 0) - (placed.values.map(edge).min() ?? 0)
        }
        let (right, down) = (shift(\.x), shift(\.y))
        return placed.mapValues { $0.moved(x: $0.x + right, y: $0.y + down) }
    }

    private func quarters(of name: String, to orientation: SensorOrientation) -> Int {
        panels[name].map { orientation.quarterTurns - $0.quarterTurns } ?? 0
    }

    /// The frame, and for a panel also the frame after a turn.
    private func shapes(of name: String) -> [Rect] {
        frames[name].map { panels[name] == nil ? [$0] : [$0, $0.turned()] } ?? []
    }

    /// Whether the pointer can get from one to the other.
    private func isReachable(_ goal: Rect, from start: Rect) -> Bool {
        var reached = [start]
        while let next = frames.values.first(where: { frame in
            !reached.contains(frame) && reached.contains { $0.side(touching: frame) != nil }
        }) {
            reached.append(next)
        }
        return reached.contains(goal)
    }

    private func mirrored(by name: String, among placed: [String: Rect]) -> Rect? {
        guard let frame = frames[name] else { return nil }
        return placed.first { frames[$0.key]?.hasOrigin(of: frame) == true }?.value
    }

    private func contacts(
        of name: String, _ placed: [String: Rect], _ orientation: SensorOrientation
    ) -> [Contact] {
        placed.keys.sorted().compactMap { neighbour in
            var pairs = shapes(of: neighbour).flatMap { other in shapes(of: name).map { (other, $0) } }
            // A monitor that is plugged in after a turn is placed for the panel's other shape, with a gap or
            // an overlap. Only then does that shape count.
            if let (other, frame) = pairs.first, !other.overlaps(frame), isReachable(frame, from: other) {
                pairs = [(other, frame)]
            }
            guard let (other, frame) = pairs.first(where: { $0.side(touching: $1) != nil }),
                let side = other.side(touching: frame)
            else { return nil }
            let turns = panels[name] == nil ? 0 : quarters(of: neighbour, to: orientation)
            let offset = side == .top || side == .bottom ? frame.x - other.x : frame.y - other.y
            return Contact(
                neighbour: neighbour, side: side.turned(clockwise: turns), offset: turns == 0 ? offset : 0)
        }
    }

    /// Of the free places in line with an edge, the one that keeps the most contacts, and then moves least.
    private func place(
        _ name: String, _ frame: Rect, keeping contacts: [Contact], among placed: [String: Rect]
    ) -> Rect {
        guard let first = contacts.first, let anchor = placed[first.neighbour] else { return frame }
        let ideal =
            switch first.side {
            case .top: frame.moved(x: anchor.x + first.offset, y: anchor.y - frame.height)
            case .right: frame.moved(x: anchor.maxX, y: anchor.y + first.offset)
            case .bottom: frame.moved(x: anchor.x + first.offset, y: anchor.maxY)
            case .left: frame.moved(x: anchor.x - frame.width, y: anchor.y + first.offset)
            }
        // An overlap that the owner made may stay.
        let obstacles = placed.filter { other, _ in
            contacts.contains { $0.neighbour == other }
                || frames[other].flatMap { frames[name]?.overlaps($0) } != true
        }.values
        let columns: [Int] = placed.values.flatMap { [$0.x, $0.maxX].flatMap { [$0, $0 - frame.width] } }
        let rows: [Int] = placed.values.flatMap { [$0.y, $0.maxY].flatMap { [$0, $0 - frame.height] } }
        let places = ([ideal.x] + columns).flatMap { x in ([ideal.y] + rows).map { frame.moved(x: x, y: $0) }
        }
        func cost(_ place: Rect) -> (Int, Int, Int, Int, Int) {
            let sides = contacts.map { (old: $0.side, new: placed[$0.neighbour]?.side(touching: place)) }
            return (
                sides.count { $0.new == nil }, sides.count { $0.new != $0.old },
                abs(place.x - ideal.x) + abs(place.y - ideal.y), place.x, place.y
            )
        }
        return places.filter { place in
            !obstacles.contains(where: place.overlaps)
                && placed.values.contains { $0.side(touching: place) != nil }
        }.min { cost($0) < cost($1) } ?? ideal
    }
}
