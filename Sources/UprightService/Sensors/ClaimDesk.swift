import OrientationCore
import UprightDBus
import UprightHardware
import UprightLinux
import UprightProtocol

/// One kind of sensor as the bus sees it: its claims, its properties and their signals.
final class ClaimDesk {
    /// Seconds that a claim waits for the first reading. Some clients block their interface meanwhile.
    private static let patience: Double = 1.5
    /// More claims than this are answered without waiting.
    private static let waitingLimit: Int = 1024

    private(set) var claims: Claims = Claims()

    private let slot: SensorSlot
    private let connection: Connection
    private let authority: Authority
    private let orientation: () -> SensorOrientation?
    private var published: [SensorProxy.Property: Value] = [:]
    private var waiting: [Call] = []
    private var timeout: EventLoop.Timer?

    /// - Parameter orientation: What desktops are to show, after lock and restrictions.
    init(
        slot: SensorSlot, on connection: Connection, authority: Authority,
        orientation: @escaping () -> SensorOrientation?
    ) {
        self.slot = slot
        self.connection = connection
        self.authority = authority
        self.orientation = orientation
    }

    var kind: SensorKind { slot.kind }

    /// The value of one of this kind's properties.
    func value(of property: SensorProxy.Property) -> Value {
        let known: Value? =
            switch (property, slot.reading) {
            case (kind.presence, _): .bool(slot.sensor != nil)
            case (.orientation, _): orientation().map { .string($0.rawValue) }
            case (.tilt, .posture(let posture)): .string(posture.tilt.rawValue)
            case (.lightUnit, _): slot.sensor.map { .string($0.lightUnit.rawValue) }
            case (.lightLevel, .light(let level)): .double(level)
            case (.isNear, .proximity(let isNear)): .bool(isNear)
            case (.heading, .heading(let heading)): .double(heading)
            default: nil
            }
        return known ?? property.initialValue
    }

    func claim(_ call: Call) {
        claims.apply(call.sender)
        authority.authorize(call, for: .claimSensor) { [self] in
            guard claims.grant(call.sender) else { return call.reply() }
            Log.debug("\(call.sender) claims the \(kind.rawValue).")
            slot.isClaimed = true
            waiting.append(call)
            if isReady || waiting.count > Self.waitingLimit { return answerWaiting() }
            timeout = timeout ?? connection.loop.schedule(after: Self.patience) { [self] in answerWaiting() }
        }
    }

    func release(_ client: String) {
        guard claims.release(client) else { return }
        Log.debug("\(client) releases the \(kind.rawValue).")
        slot.isClaimed = !claims.isEmpty
        for call in waiting where call.sender == client { call.reply() }
        waiting.removeAll { $0.sender == client }
        if waiting.isEmpty { cancelTimeout() }
    }

    /// Signals what has changed. While the bus is behind, changes gather into one signal.
    ///
    /// - Parameter isNewReading: A light level is then sent even if it is the same, for GNOME's backlight.
    func publish(isNewReading: Bool = false) {
        guard !connection.isCongested else { return }
        connection.emitChanges(changes(in: [kind.presence]), of: kind.object.endpoint)
        // While another light sensor takes over, the room has not gone dark.
        guard kind != .light || slot.sensor == nil || slot.reading != nil else { return }
        let changes = changes(in: kind.readings, repeating: isNewReading ? .lightLevel : nil)
        if !changes.isEmpty {
            Log.debug(changes.map { "\($0.key): \($0.value.summary)" }.joined(separator: ", "))
            for client in claims.listeners {
                connection.emitChanges(changes, of: kind.object.endpoint, to: client)
            }
        }
        if isReady { answerWaiting() }
    }

    private var isReady: Bool { slot.isCurrent || slot.sensor == nil }

    private func changes(
        in properties: [SensorProxy.Property], repeating repeated: SensorProxy.Property? = nil
    ) -> [(key: String, value: Value)] {
        properties.compactMap { property in
            let new = value(of: property)
            let old = published.updateValue(new, forKey: property) ?? property.initialValue
            return new != old || property == repeated ? (property.rawValue, new) : nil
        }
    }

    private func answerWaiting() {
        cancelTimeout()
        // The zero of a light sensor that has not answered is no reading.
        let current = kind.readings.filter { slot.reading != nil || value(of: $0) != $0.initialValue }
            .map { (key: $0.rawValue, value: value(of: $0)) }
        for call in waiting {
            if claims.welcome(call.sender) {
                connection.emitChanges(current, of: kind.object.endpoint, to: call.sender)
            }
            call.reply()
        }
        waiting = []
    }

    private func cancelTimeout() {
        timeout?.cancel()
        timeout = nil
    }
}

extension Value {
    fileprivate var summary: String {
        asString ?? asDouble.map { String($0) } ?? asBool.map { String($0) } ?? signature
    }
}
