/// The classifier's constants. Times are seconds, angles degrees, and accelerations multiples of gravity.
enum Tuning {
    static let gravityBand: ClosedRange<Double> = 0.5...2
    static let fullScale: Double = 16
    static let gravityMemory: Double = 5
    static let gravityProof: Double = 1
    static let absurdProof: Double = 5
    static let steadySize: Double = 0.15
    static let gap: Double = 3
    static let smoothing: Double = 0.04
    static let resolution: Double = 0.01
    static let roughnessMemory: Double = 4
    static let flatLean: Double = 67
    static let lyingLean: Double = 75
    static let window: Double = 30
    static let shortestWait: Double = 0.03
    static let longestWait: Double = 1
    static let movementWait: Double = 0.8
    static let roughWait: Double = 2
    static let walkingRoughness: Double = 0.12
    static let edgeWait: Double = 0.3
    static let squareRoll: Double = 20
    static let shallowWait: Double = 0.1
    static let readingLean: Double = 50
    static let overheadWait: Double = 1
    static let overheadLean: Double = 20
    static let overheadFull: Double = 35
    static let pickUpWait: Double = 0.5
    static let pickUpMemory: Double = 1.2
    static let verticalLean: Double = 20
    static let faceLean: Double = 70
    static let tiltMargin: Double = 3
    static let tiltWait: Double = 0.4
    static let tiltRoughWait: Double = 4
    static let turnInterval: Double = 0.04
    static let handInterval: Double = 0.24
    static let deskInterval: Double = 0.84
    static let deskTime: Double = 5
    static let tremor: Double = 0.025
    static let alertRoll: Double = 35
    static let alertDrift: Double = 0.25
    static let alertTime: Double = 0.25
    static let hopelessRoughness: Double = 0.22
}

extension Sensitivity {
    var patience: Double {
        switch self {
        case .quick: 0.5
        case .balanced: 1
        case .steady: 2
        }
    }
}
