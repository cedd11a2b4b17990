/// The rectangle that an output takes up in the desktop's layout.
struct Rect: Equatable {
    /// In clockwise order.
    enum Side: Int {
        case top, right, bottom, left

        func turned(clockwise quarters: Int) -> Side {
            [.top, .right, .bottom, .left][(rawValue + quarters) & 3]
        }
    }

    var x: Int
    var y: Int
    var width: Int
    var height: Int

    var maxX: Int { x + width }
    var maxY: Int { y + height }

    /// After a turn, which leaves the top left corner in place.
    func turned(_ quarters: Int = 1) -> Rect {
        quarters & 1 == 0 ? self : Rect(x: x, y: y, width: height, height: width)
    }

    func moved(x: Int, y: Int) -> Rect {
        Rect(x: x, y: y, width: width, height: height)
    }

    func hasOrigin(of other: Rect) -> Bool { x == other.x && y == other.y }

    func overlaps(_ other: Rect) -> Bool { sharesColumns(with: other) && sharesRows(with: other) }

    /// The side along which the other one touches this. A corner is not enough.
    func side(touching other: Rect) -> Side? {
        if sharesRows(with: other) { return other.x == maxX ? .right : other.maxX == x ? .left : nil }
        if sharesColumns(with: other) { return other.y == maxY ? .bottom : other.maxY == y ? .top : nil }
        return nil
    }

    private func sharesColumns(with other: Rect) -> Bool { x < other.maxX && other.x < maxX }
    private func sharesRows(with other: Rect) -> Bool { y < other.maxY && other.y < maxY }
}

extension Rect {
    /// From a desktop's numbers. Nil unless there are four, of a size that a screen could have.
    init?(_ numbers: [Double?]) {
        let whole = numbers.compactMap { $0 }.filter { abs($0) < 1e7 }.map { Int($0) }
        guard whole.count == 4, numbers.count == 4, whole[2] > 0, whole[3] > 0 else { return nil }
        self.init(x: whole[0], y: whole[1], width: whole[2], height: whole[3])
    }
}
