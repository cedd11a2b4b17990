import OrientationCore

/// The hinge's estimator, over the roles that it takes: two accelerometers, or a hinge sensor.
package struct HingeTracker: Sendable {
    /// The roles that the angle comes from.
    package let sources: [Role]
    package var mountings: [Role: HingeMounting]

    private var estimator: HingeEstimator

    package init(
        sources: [Role] = [], mountings: [Role: HingeMounting] = [:], remembering memory: HingeMemory
    ) {
        self.sources = sources
        self.mountings = mountings
        estimator = HingeEstimator(remembering: memory)
    }

    package var isTabletMode: Bool { estimator.isTabletMode }
    package var angle: Double? { estimator.angle }
    package var isSettled: Bool { estimator.isSettled }
    package var memory: HingeMemory { estimator.memory }

    /// When the last measurement will be too old to go by.
    package var expiry: Instant { estimator.expiry.map(Instant.init(seconds:)) ?? .never }

    /// The samples that it wants of a role.
    package func demand(on role: Role) -> Demand {
        guard sources.contains(role) || estimator.needsLid && role == .displayAccelerometer,
            let interval = estimator.interval
        else { return .off }
        return .samples(every: Duration(seconds: interval))
    }

    package mutating func add(_ chip: SensorSample, of role: Role) {
        guard demand(on: role) != .off else { return }
        let time = chip.time.seconds
        let sample = Sample(time: time, acceleration: mountings[role]?.apply(to: chip.value) ?? .zero)
        switch role {
        case .displayAccelerometer: estimator.add(lid: sample, isFrozen: chip.isFrozen)
        case .baseAccelerometer: estimator.add(base: sample, isFrozen: chip.isFrozen)
        case .hingeAngle:
            estimator.add(
                angle: chip.value.x.rounded(), hasLid: mountings[.displayAccelerometer] != nil, at: time)
        case .light, .proximity, .compass: break
        }
    }

    package mutating func expire(at now: Instant) {
        if now >= expiry { estimator.expire(at: .infinity) }
    }

    package mutating func setLid(closed: Bool) { estimator.setLid(closed: closed) }

    package mutating func noteSleep() { estimator.noteSleep() }
}
