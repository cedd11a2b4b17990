import UprightDBus
import UprightModel
import UprightProtocol

/// Keeps the snapshot that clients have been told of, and makes the signals that bring them to the next.
struct Publisher: Sendable {
    /// Properties that share a signal.
    private struct Topic {
        let properties: [Property]
        /// Whose claimants get the signal. Nil broadcasts it.
        var audience: Subject?
    }

    /// In the order of their signals. Small clients see only the first of several, so the orientation's is first.
    private static let topics: [Topic] = [
        Topic(properties: [.sensor(.orientation), .sensor(.tilt)], audience: .accelerometer),
        Topic(properties: [.sensor(.hasAccelerometer)]),
        Topic(properties: [.sensor(.hasLight)]),
        Topic(properties: [.sensor(.lightLevel), .sensor(.lightUnit)], audience: .light),
        Topic(properties: [.sensor(.hasProximity)]),
        Topic(properties: [.sensor(.isNear)], audience: .proximity),
        Topic(properties: [.sensor(.hasCompass)]),
        Topic(properties: [.sensor(.heading)], audience: .compass),
        // When the sensors change, the switch must not take the old ones' mode for that of checked ones.
        Topic(properties: [.hinge(.isTabletMode), .hinge(.angle)], audience: .hinge),
        Topic(properties: [.hinge(.isChecked)]),
        Topic(properties: [.hinge(.isAvailable)]),
        Topic(properties: Rotation.Property.allCases.map(Property.rotation)),
    ]

    /// After this long without a light signal, the user may have set the brightness by hand.
    private static let lightSilence: Duration = .milliseconds(1500)

    var isCongested: Bool = false
    /// Whether to signal the light level even if it is the same. GNOME's backlight moves only when a signal comes.
    var repeatsLight: Bool = false
    private(set) var snapshot: Snapshot = Snapshot()
    /// Until when a new accelerometer is not announced, unless it gives a reading.
    private(set) var nextDeadline: Instant = .never

    private var lastLightSignal: Instant = .distantPast

    mutating func publish(
        _ current: Snapshot, to claims: Claims, greeting newcomers: [Claims.Newcomer], at now: Instant,
        into effects: inout [Effect]
    ) {
        var new = current
        holdBackAccelerometer(in: &new, isClaimed: claims.isActive(.accelerometer), at: now)
        if isCongested { new = snapshot }
        let repeatsLight = !isCongested && exchange(&self.repeatsLight, with: false)
        guard new != snapshot || repeatsLight || !newcomers.isEmpty else { return }
        let old = exchange(&snapshot, with: new)

        for topic in Self.topics {
            let greeted = newcomers.filter { $0.subject == topic.audience }
            let changes = changes(of: topic, since: old, repeatsLight: repeatsLight)
            if !changes.isEmpty {
                let listeners: [String?] =
                    topic.audience.map {
                        claims.listeners(of: $0).filter { !greeted.map(\.client).contains($0) }
                    } ?? [nil]
                if topic.audience == .light { leadIn(from: old, for: listeners, at: now, into: &effects) }
                effects += listeners.map { .signal(changes, to: $0) }
                if topic.audience != nil, topic.audience != .hinge {
                    effects.append(.log(.debug(Self.summary(of: changes))))
                }
            }
            effects += greeted.compactMap { greeting(for: $0, on: topic) }
        }
    }

    private func greeting(for newcomer: Claims.Newcomer, on topic: Topic) -> Effect? {
        let values = topic.properties.compactMap { property in
            // The zero of a light sensor that has not answered is no reading.
            let needsStandIn = newcomer.isReturning && topic.audience != .light
            return (snapshot[property] ?? (needsStandIn ? property.initialValue : nil)).map { (property, $0) }
        }
        return values.isEmpty ? nil : .signal(values, to: newcomer.client)
    }

    /// A new accelerometer's claimants get its orientation before they learn that it is there.
    private mutating func holdBackAccelerometer(in new: inout Snapshot, isClaimed: Bool, at now: Instant) {
        let isWaiting =
            new.hasAccelerometer && !snapshot.hasAccelerometer && isClaimed && !new.isAccelerometerReady
        nextDeadline = isWaiting ? min(nextDeadline, now + Engine.firstReadingTimeout) : .never
        if now >= nextDeadline { nextDeadline = .never }
        if nextDeadline != .never { new.hasAccelerometer = false }
    }

    private func changes(of topic: Topic, since old: Snapshot, repeatsLight: Bool) -> [(Property, Value)] {
        topic.properties.compactMap { property in
            let before = old[property]
            let after = snapshot[property]
            guard before != after || property == .sensor(.lightLevel) || property == .rotation(.lastRotation)
            else {
                return nil
            }
            let isNews =
                switch property {
                // A first reading is news, even if it is the value that stood in for it.
                case .sensor(.lightLevel): before != after || repeatsLight && after != nil
                case .sensor(.isNear): true
                // Two turns the same way are two rotations, so each comes with its direction.
                case .rotation(.lastRotation): before != after || old.device != snapshot.device
                default: before ?? property.initialValue != after ?? property.initialValue
                }
            return isNews ? (property, after ?? property.initialValue) : nil
        }
    }

    /// Sends the old light level just before a step. Once the user has set the brightness, GNOME takes the next
    /// level that is signalled for the one that suits it.
    private mutating func leadIn(
        from old: Snapshot, for listeners: [String?], at now: Instant, into effects: inout [Effect]
    ) {
        defer { lastLightSignal = now }
        guard now - lastLightSignal > Self.lightSilence, let level = old.lightLevel,
            let new = snapshot.lightLevel,
            new != level, old.lightUnit == snapshot.lightUnit
        else { return }
        effects += listeners.map { .signal([(.sensor(.lightLevel), .double(level))], to: $0) }
    }

    private static func summary(of changes: [(Property, Value)]) -> String {
        changes.map { property, value in
            let text = value.asString ?? value.asDouble?.description ?? value.asBool?.description ?? ""
            return "\(property.name): \(text)"
        }.joined(separator: ", ")
    }
}
