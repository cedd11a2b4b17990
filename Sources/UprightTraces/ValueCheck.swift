import OrientationCore

/// Finds out, in constant memory, whether readings can be those of one accelerometer.
///
/// Averaged over a second, such readings give gravity, whose size stays the same. Other sensors average to
/// little, or to a size that changes. Rows of several sensors jump away and come straight back.
struct ValueCheck {
    /// Seconds. Long enough to average out a step, and too short for most turns to cancel gravity.
    private static let windowLength: Double = 1
    /// Seconds. Between rows that are further apart, a device can really turn away and back.
    private static let jumpInterval: Double = 0.15
    /// The Earth's magnetic field, in µT and in gauss.
    private static let fieldSizes: [ClosedRange<Double>] = [22...67, 0.22...0.67]

    private let gravity: ClosedRange<Double>
    private let isNamed: Bool
    /// A coarse accelerometer's counts are as large as the field, but whole.
    private var hasFractions: Bool = false
    /// The latest samples, newest last.
    private var recent: [Sample] = []
    private var count: Int = 0
    private var returns: Int = 0
    private var window: Window?
    private var lastSize: Double?
    private var windows: Int = 0
    private var windowsWithGravity: Int = 0
    private var windowsWithField: Int = 0

    private struct Window {
        let start: Double
        var count: Double = 0
        var sum: Vector = .zero
        var lengths: Double = 0
        var squares: Double = 0
    }

    /// - Parameters:
    ///   - gravity: The sizes that gravity can have in the trace's unit.
    ///   - isNamed: Whether the header says that the readings are acceleration.
    init(gravity: ClosedRange<Double>, isNamed: Bool) {
        (self.gravity, self.isNamed) = (gravity, isNamed)
    }

    var warning: TraceWarning? {
        var whole = self
        whole.closeWindow()
        // A few returns are knocks or bad reads.
        if returns >= 5, returns * 20 > count { return .severalSensors }
        if whole.windowsWithGravity * 2 < whole.windows { return .noGravity }
        return !isNamed && hasFractions && whole.windowsWithField * 2 > whole.windows ? .magneticField : nil
    }

    mutating func add(_ sample: Sample) {
        let (reading, length) = (sample.acceleration, sample.acceleration.length)
        // All zeros are a failed read, which the classifier reports.
        guard length > 0 else { return }
        count += 1
        hasFractions = hasFractions || (0..<3).contains { reading[$0] != reading[$0].rounded() }
        if let last = recent.last, sample.time - last.time < Self.jumpInterval, length >= gravity.lowerBound {
            let jump = (reading - last.acceleration).length
            let isReturn = recent.dropLast().contains { (reading - $0.acceleration).length < jump / 10 }
            if jump > length / 2, isReturn { returns += 1 }
        }
        if recent.count == 8 { recent.removeFirst() }
        recent.append(sample)

        if let window, sample.time - window.start >= Self.windowLength { closeWindow() }
        var open = window ?? Window(start: sample.time)
        open.count += 1
        open.sum = open.sum + reading
        open.lengths += length
        open.squares += length * length
        window = open
    }

    private mutating func closeWindow() {
        guard let window else { return }
        let meanLength = window.lengths / window.count
        // While a device spins, its readings cancel but keep their length, to within a quarter.
        let keepsLength = window.squares / window.count < meanLength * meanLength * (1 + 1.0 / 16)
        let size = keepsLength ? meanLength : window.sum.length / window.count
        let isSteady = (0.7...1.4).contains(size / (lastSize ?? size))
        if size > meanLength / 2, isSteady, gravity.contains(size) { windowsWithGravity += 1 }
        if Self.fieldSizes.contains(where: { $0.contains(size) }) { windowsWithField += 1 }
        (self.window, lastSize, windows) = (nil, size, windows + 1)
    }
}
