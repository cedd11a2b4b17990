import OrientationCore

/// A device for an app's own tests. It applies the daemon's rules, with no bus and no thread.
///
/// Give it to monitors and coordinators as ``OrientationSource/simulated(_:)``. Its monitors have
/// changed, and their handlers have run, by the time that setting a property returns.
@MainActor
public final class SimulatedDevice {
    /// How the device is held. Set it to turn the device.
    public var orientation: DeviceOrientation {
        didSet { update() }
    }

    /// What its monitors and coordinators report. While it is set, monitors keep their last values.
    public var error: OrientationError? {
        didSet {
            update()
            for (key, request) in requests { answer(key, request) }
        }
    }

    /// Whether any monitor is using the sensor.
    public var isClaimed: Bool { !watchers.isEmpty }

    private var state: RotationState = RotationState()
    private var watchers: [Int: Receiver<SensorUpdate>] = [:]
    private var restrictors: [Int: Receiver<RestrictionOutcome>] = [:]
    private var requests: [Int: RestrictionRequest] = [:]
    private var lastKey: Int = 0

    /// Creates a device with a portrait panel, held as given.
    public init(orientation: DeviceOrientation = .portrait) {
        self.orientation = orientation
        update()
    }

    func watch(_ receive: @escaping Receiver<SensorUpdate>) -> Link<Never> {
        lastKey += 1
        watchers[lastKey] = receive
        receive(.success(SensorUpdate(reading: Reading(state), error: error)))
        return Link(send: { _ in }, close: { [self, key = lastKey] in watchers[key] = nil })
    }

    func restrict(_ receive: @escaping Receiver<RestrictionOutcome>) -> Link<RestrictionRequest> {
        lastKey += 1
        let key = lastKey
        restrictors[key] = receive
        return Link { [self] request in
            requests[key] = request
            update()
            answer(key, request)
        } close: { [self] in
            restrictors[key] = nil
            if requests.removeValue(forKey: key)?.mask != nil { update() }
        }
    }

    private func answer(_ key: Int, _ request: RestrictionRequest) {
        restrictors[key]?(.success(RestrictionOutcome(serial: request.serial, error: error)))
    }

    private func update() {
        let posture = posture
        let restrictions = error == nil ? requests.values.compactMap(\.mask) : []
        state.update {
            $0.panel = .portrait
            $0.posture = posture
            $0.restrictions = restrictions
        }
        for key in watchers.keys.sorted() {
            watchers[key]?(error.map { .failure($0) } ?? .success(SensorUpdate(reading: Reading(state))))
        }
    }

    private var posture: Posture? {
        guard orientation != .unknown else { return nil }
        let edge = SensorOrientation.allCases.first {
            DeviceOrientation($0, tilt: nil, panel: .portrait) == orientation
        }
        let tilt: Tilt = orientation == .faceUp ? .faceUp : orientation == .faceDown ? .faceDown : .vertical
        return Posture(orientation: edge ?? state.inputs.posture?.orientation, tilt: tilt)
    }
}
