/// What one device's matrix is made of: the owner's calibration, and then the mapping onto an output.
struct TouchMapping {
    /// For the output alone, when it is not turned.
    var calibration: TouchMatrix
    var output: String?
    /// The whole matrix, as it was last set.
    var applied: TouchMatrix

    /// Takes a device's matrix apart.
    ///
    /// - Parameters:
    ///   - earlier: What was last set on this device, by this run or another.
    ///   - outputs: The mapping onto each output, now and before the latest change.
    ///   - firstTurns: The quarter turns of the panel at the start, for which the owner's matrices are made.
    init(
        _ matrix: TouchMatrix, earlier: TouchMapping?, outputs: [(name: String, mapping: TouchMatrix)],
        firstTurns: Int
    ) {
        let isOurs = earlier?.applied.isClose(to: matrix) == true
        // As `xinput map-to-output` leaves it, which a desktop or a docking script may run at any time.
        let mapped = outputs.first { $0.mapping.isClose(to: matrix) }
        let isPlain = mapped != nil || matrix.isClose(to: .identity)
        let calibration =
            isOurs || isPlain
            ? earlier?.calibration ?? .identity : TouchMatrix(quarterTurns: -firstTurns) * matrix
        let found = outputs.first { ($0.mapping * calibration).isClose(to: matrix) } ?? mapped
        self.init(
            calibration: calibration,
            output: isOurs ? earlier?.output ?? found?.name : found?.name ?? earlier?.output,
            applied: matrix)
    }

    init(calibration: TouchMatrix, output: String? = nil, applied: TouchMatrix) {
        self.calibration = calibration
        self.output = output
        self.applied = applied
    }
}
