/// X's Coordinate Transformation Matrix, from a device's coordinates to the screen's. Both run from 0 to 1.
struct TouchMatrix: Equatable {
    static let identity: TouchMatrix = TouchMatrix(1, 0, 0, 0, 1, 0)
    static let reflectionInX: TouchMatrix = TouchMatrix(-1, 0, 1, 0, 1, 0)
    static let reflectionInY: TouchMatrix = TouchMatrix(1, 0, 0, 0, -1, 1)
    private static let quarterTurn: TouchMatrix = TouchMatrix(0, -1, 1, 1, 0, 0)

    /// Nine, row by row.
    let numbers: [Double]

    init?(_ numbers: some Collection<Double>) {
        guard numbers.count == 9, numbers.allSatisfy(\.isFinite) else { return nil }
        self.numbers = Array(numbers)
    }

    /// The first two rows.
    private init(_ numbers: Double...) {
        self.numbers = numbers + [0, 0, 1]
    }

    init(quarterTurns: Int) {
        self = repeatElement(Self.quarterTurn, count: quarterTurns & 3).reduce(.identity, *)
    }

    /// Onto one output of a screen.
    init(frame: Rect, screenWidth: Int, screenHeight: Int) {
        let (width, height) = (Double(screenWidth), Double(screenHeight))
        self.init(
            Double(frame.width) / width, 0, Double(frame.x) / width,
            0, Double(frame.height) / height, Double(frame.y) / height)
    }

    private init(product left: TouchMatrix, _ right: TouchMatrix) {
        numbers = (0..<9).map { (cell: Int) -> Double in
            let (row, column) = (cell / 3, cell % 3)
            return (0..<3).map { (step: Int) -> Double in
                left.numbers[3 * row + step] * right.numbers[3 * step + column]
            }.reduce(0, +)
        }
    }

    /// The right one is applied first.
    static func * (left: TouchMatrix, right: TouchMatrix) -> TouchMatrix { TouchMatrix(product: left, right) }

    /// X keeps single precision, and people type a few decimals.
    func isClose(to other: TouchMatrix) -> Bool {
        zip(numbers, other.numbers).allSatisfy { abs($0 - $1) < 1e-4 }
    }
}
