import OrientationCore
import UprightDBus
import UprightLinux
import UprightModel
import UprightProtocol

/// One kind of sensor as `net.hadess.SensorProxy` shows it: its properties, and their signals to claimants.
final class SensorPublisher {
    let kind: SensorKind
    let handler: ClaimHandler

    private let hub: SensorHub
    private let connection: Connection
    private var status: SensorHub.Status = SensorHub.Status()
    /// What desktops are to show, after lock and restrictions.
    private var orientation: SensorOrientation?
    private var published: [SensorProxy.Property: Value] = [:]

    init(_ kind: SensorKind, hub: SensorHub, policy: RotationPolicy, authority: Authority, server: BusServer)
    {
        (self.kind, self.hub) = (kind, hub)
        connection = server.connection
        handler = ClaimHandler(
            for: ClaimableRole(role: Role(claiming: kind), hub: hub), authority: authority, server: server)
        handler.willReply.listen { [self] in sendInitialValues() }
        server.writable.listen { [self] in publish(isNewReading: false) }
        if kind == .accelerometer {
            policy.updates.listen { [self] in
                (status, orientation) = ($0.sensor, $0.state.published)
                publish(isNewReading: false)
            }
        } else {
            hub.updates.listen { [self] update in
                guard update.role.kind == kind else { return }
                status = update.status
                publish(isNewReading: update.isNewReading)
            }
        }
    }

    /// The value of one of this kind's properties.
    func value(of property: SensorProxy.Property) -> Value {
        let known: Value? =
            switch (property, status.reading) {
            case (kind.presence, _): .bool(status.sensor != nil)
            case (.orientation, _): orientation.map { .string($0.rawValue) }
            case (.tilt, .posture(let posture)): .string(posture.tilt.rawValue)
            case (.lightUnit, _): status.sensor.map { .string($0.lightUnit.rawValue) }
            case (.lightLevel, .light(let level)): .double(level)
            case (.isNear, .proximity(let isNear)): .bool(isNear)
            case (.heading, .heading(let heading)): .double(heading)
            default: nil
            }
        return known ?? property.initialValue
    }

    /// Signals what has changed. While the bus is behind, changes gather into one signal.
    ///
    /// - Parameter isNewReading: A light level is then sent even if it is the same, for GNOME's backlight.
    private func publish(isNewReading: Bool) {
        guard !connection.isCongested else { return }
        // Small clients see only the first of several signals, so a new accelerometer's orientation goes first.
        let isNew = status.sensor != nil && published[kind.presence] != .bool(true)
        if kind == .accelerometer, isNew, !handler.claims.isEmpty {
            publishReadings(isNewReading: isNewReading)
            return hub.whenReady(.displayAccelerometer, perform: publishPresence)
        }
        publishPresence()
        publishReadings(isNewReading: isNewReading)
    }

    private func publishPresence() {
        connection.emitChanges(changes(in: [kind.presence]), of: kind.object.endpoint)
    }

    private func publishReadings(isNewReading: Bool) {
        // While another light sensor takes over, the room has not gone dark.
        guard kind != .light || status.sensor == nil || status.reading != nil else { return }
        let changes = changes(in: kind.readings, repeating: isNewReading ? .lightLevel : nil)
        if !changes.isEmpty {
            Log.debug(changes.map { "\($0.key): \($0.value.summary)" }.joined(separator: ", "))
            for client in handler.claims.listeners {
                connection.emitChanges(changes, of: kind.object.endpoint, to: client)
            }
        }
        if status.isReady { sendInitialValues() }
    }

    private func changes(
        in properties: [SensorProxy.Property], repeating repeated: SensorProxy.Property? = nil
    ) -> [(key: String, value: Value)] {
        properties.compactMap { property in
            let new = value(of: property)
            let old = published.updateValue(new, forKey: property) ?? property.initialValue
            return new != old || property == repeated ? (property.rawValue, new) : nil
        }
    }

    /// Sends new claimants the current values.
    private func sendInitialValues() {
        for client in handler.claims.takeNewcomers() {
            // The zero of a light sensor that has not answered is no reading.
            let current = kind.readings.filter { status.reading != nil || value(of: $0) != $0.initialValue }
            connection.emitChanges(
                current.map { ($0.rawValue, value(of: $0)) }, of: kind.object.endpoint, to: client)
        }
    }
}

extension Value {
    fileprivate var summary: String {
        asString ?? asDouble.map { String($0) } ?? asBool.map { String($0) } ?? signature
    }
}
