/// Decides between laptop and tablet from the hinge's angle. In doubt it does not enter tablet mode.
///
/// Each measurement has an error bar, and falls in a zone only if the whole bar does:
///
///     0°     20°                  195°                  340°    360°
///     │ seam │       laptop        │        tablet        │ seam │
///
/// The mode changes when measurements have stayed in the other zone for a moment. Hysteresis, and distrust
/// of a vertical hinge or a shaken machine, follow from the error bar.
///
/// Closed and folded back look alike, so the seam is judged by the way in. From tablet angles it is folded
/// back, and from laptop angles closed. If the way in was not seen, it is folded back once the screen has
/// faced upwards for a while.
///
/// Sensors have failed when most of the last second's measurements were suspect, and that means laptop. For a
/// failure that cannot be seen, the owner closes the lid: tablet mode then waits until they show a typing pose.
package struct HingeEstimator: Sendable {
    /// Seconds without a measurement after which a sensor counts as failed.
    private static let timeout: Double = 1.5
    /// Degrees. A machine that lies open and flat can be a little past 180.
    private static let boundary: Double = 195
    /// Degrees from 0 or 360.
    private static let seam: Double = 20
    /// Degrees of error beyond which a measurement says nothing.
    private static let uselessError: Double = 45
    /// Degrees of error in a hinge sensor's angle.
    private static let sensorError: Double = 8
    /// Seconds to confirm laptop mode: one swing of a wobbling lid.
    private static let laptopTime: Double = 0.15
    /// Seconds to confirm tablet mode: a chip that measures five times a second has then done so again.
    private static let tabletTime: Double = 0.23
    /// Seconds to confirm a fold that was not seen. It ends before a claim stops waiting for its first values.
    private static let unseenTime: Double = 1
    /// Seconds to confirm tablet mode when the machine seemed closed, or is shaken hard.
    private static let doubtfulTime: Double = 1.5
    /// Degrees from one measurement to the next: more than noise, less than a hand's first push.
    private static let movingTurn: Double = 8
    /// Seconds between readings while the hinge moves, or a change awaits confirmation.
    private static let fastInterval: Double = 0.08
    /// Seconds between readings otherwise. A hand needs over 0.5 s from typing to the boundary.
    private static let slowInterval: Double = 0.4
    /// Seconds over which the share of suspect measurements is taken.
    private static let doubtMemory: Double = 1
    /// The shares at which failed sensors are trusted again, and at which they have failed.
    private static let doubtLimits: (low: Double, high: Double) = (0.2, 0.6)
    /// Degrees between two of a hinge sensor's angles that no hand keeps up.
    private static let sensorJump: Double = 45
    /// What a Chromebook's sensor gives for an angle while its hinge is near the vertical.
    private static let unreliableAngle: Double = 500
    /// The share of gravity along a hinge that is 40° from the vertical.
    private static let verticalShare: Double = 0.77
    /// Degrees of the hinge, and of the base from level, in a typing pose.
    private static let typingPose: (angles: ClosedRange<Double>, pitch: Double) = (45...160, 30)

    private enum Zone { case laptop, tablet, seamFacingUp, seam }

    package private(set) var isTabletMode: Bool = false
    /// Degrees from 0, closed, to 360, folded back. Nil while unknown.
    package private(set) var angle: Double?

    private var pair: AccelerometerPair = AccelerometerPair()
    private var isLidClosed: Bool = false
    /// Whether the machine was last known to be closed, by its switch or by its way into the seam.
    private var wasClosed: Bool = false
    private var zone: Debouncer<Zone> = Debouncer()
    private var last: (time: Double, angle: Double?)?
    private var lastInLaptopZone: (time: Double, angle: Double)?
    private var fastUntil: Double = -.infinity
    private var isChangePending: Bool = false
    private var doubt: Double = 0
    private var hasFailed: Bool = false
    private var lastVerticalHinge: Double = -.infinity
    /// Whether there has been tablet mode since the last typing pose.
    private var hasFolded: Bool = false
    /// Whether the lid has been closed since then, too.
    private var isVetoed: Bool = false

    package init() {}

    /// Seconds until the sensors should next be read, or nil while the lid is closed.
    package var interval: Double? {
        guard !isLidClosed else { return nil }
        guard let last, !hasFailed else { return Self.slowInterval }
        return isChangePending || last.time < fastUntil ? Self.fastInterval : Self.slowInterval
    }

    /// Whether there has been a measurement, and no change of mode awaits confirmation.
    package var isSettled: Bool { isLidClosed || last != nil && !isChangePending }

    /// Takes the lid switch's state. Closing ends tablet mode at once.
    package mutating func setLid(closed: Bool) {
        guard closed != isLidClosed else { return }
        restart()
        (isLidClosed, wasClosed, isVetoed, angle) = (closed, true, hasFolded, closed ? 0 : nil)
    }

    /// Starts anew, as for other sensors. Only what closing the lid has done is kept.
    package mutating func restart() {
        let kept = (hasFolded, isVetoed)
        self = HingeEstimator()
        (hasFolded, isVetoed) = kept
    }

    /// Takes the lid's acceleration in the panel's axes, in m/s².
    ///
    /// - Parameter isFiltered: Whether the device hides its noise, so that a reading which stays is no fault.
    package mutating func add(lid sample: Sample, isFiltered: Bool = false) {
        let (along, size) = (abs(sample.acceleration.x), sample.acceleration.length)
        if along > Self.verticalShare * size { lastVerticalHinge = sample.time }
        pair.add(lid: sample, isFiltered: isFiltered)
        if let measurement = pair.measure() { judge(measurement, at: sample.time) }
    }

    /// Takes the base's acceleration, in axes that are the panel's when the machine is closed.
    package mutating func add(base sample: Sample, isFiltered: Bool = false) {
        pair.add(base: sample, isFiltered: isFiltered)
        if let measurement = pair.measure() { judge(measurement, at: sample.time) }
    }

    /// Takes a hinge sensor's angle in degrees. One outside 0 to 360 is a failure, unless it is the word for
    /// "unreliable" and the lid's acceleration shows the hinge to be vertical.
    package mutating func add(angle: Double, at time: Double) {
        let isValid = (0...360).contains(angle)
        let isExcused = angle == Self.unreliableAngle && time - lastVerticalHinge < Self.timeout
        let isSuspect = isValid ? abs(angle - (last?.angle ?? angle)) > Self.sensorJump : !isExcused
        let error = isValid ? Self.sensorError : .infinity
        judge(HingeMeasurement(angle: angle, error: error, worstError: error, isSuspect: isSuspect), at: time)
    }

    /// When the last measurement will be too old to go by.
    package var expiry: Double? { last.map { $0.time + Self.timeout } }

    /// Falls back to laptop mode if `expiry` has passed.
    package mutating func expire(at time: Double) {
        if let expiry, time >= expiry { reset() }
    }

    /// Falls back to laptop mode and forgets the measurements, as after a failure or a sleep.
    package mutating func reset() {
        guard !isLidClosed else { return }
        (isTabletMode, angle, zone, last, lastInLaptopZone) = (false, nil, Debouncer(), nil, nil)
    }

    private mutating func judge(_ measurement: HingeMeasurement, at time: Double) {
        guard !isLidClosed else { return }
        let elapsed = last.map { max(time - $0.time, 0) } ?? 0
        weigh(measurement, after: elapsed)
        let newZone = hasFailed ? nil : zone(of: measurement)
        if measurement.isSuspect {
            fastUntil = time + Self.fastInterval
            if newZone != .laptop { zone = Debouncer() }
        }
        zone.propose(newZone, after: elapsed)
        if newZone == .laptop { lastInLaptopZone = (time, measurement.angle) }
        if newZone == .seam || newZone == .seamFacingUp { noteClosing(measurement, at: time) }

        let wait = confirmationTime(for: measurement)
        if let wait, zone.duration >= wait { (isTabletMode, wasClosed) = (newZone != .laptop, false) }
        isChangePending = wait != nil && isTabletMode == (newZone == .laptop)
        hasFolded = hasFolded || isTabletMode
        if newZone == .laptop, zone.duration >= Self.laptopTime, Self.typingPose.angles ~= measurement.angle,
            abs(measurement.basePitch) < Self.typingPose.pitch, !measurement.isSuspect
        {
            (hasFolded, isVetoed) = (false, false)
        }

        let isUseful = measurement.error <= Self.uselessError
        if isUseful, let earlier = last?.angle,
            abs(HingeMeasurement.turn(from: earlier, to: measurement.angle))
                > max(Self.movingTurn, measurement.error)
        {
            fastUntil = time + Self.slowInterval
        }
        last = (time, isUseful ? measurement.angle : nil)
        angle = isUseful && !hasFailed ? unwrapped(measurement) : nil
    }

    private mutating func weigh(_ measurement: HingeMeasurement, after elapsed: Double) {
        // One knock must not count for a whole slow interval. The readings that follow it are fast.
        let span = hasFailed ? elapsed : min(elapsed, 2 * Self.fastInterval)
        doubt += ((measurement.isSuspect ? 1 : 0) - doubt) * min(span / Self.doubtMemory, 1)
        hasFailed = doubt > (hasFailed ? Self.doubtLimits.low : Self.doubtLimits.high)
        if hasFailed { isTabletMode = false }
    }

    private func zone(of measurement: HingeMeasurement) -> Zone? {
        let (angle, error) = (measurement.angle, measurement.error)
        guard error <= Self.uselessError else { return nil }
        let isSurelyPast = angle - measurement.worstError > Self.boundary
        guard let lift = measurement.screenLift else {
            // Firmware that works from two accelerometers can jump to 360 as the lid closes.
            if angle > 360 - Self.seam, wasClosed || (lastInLaptopZone?.angle ?? 180) < 45 { return .seam }
            return isSurelyPast ? .tablet : angle + error < Self.boundary ? .laptop : nil
        }
        let fromSeam = HingeMeasurement.turn(from: 0, to: angle)
        // A lid can be left ajar, but never closes past 0, so the seam is narrower on that side.
        if fromSeam < Self.seam + error, fromSeam > -max(Self.seam / 2 + error, Self.seam) {
            // A slammed lid can also read as tablet on its way in, but it ends facing down.
            guard fromSeam < (lift > 0 ? Self.seam : -Self.seam) else { return .seam }
            return zone.value == .tablet && !wasClosed ? .tablet : lift > 0 ? .seamFacingUp : .seam
        }
        if angle + error < Self.boundary { return .laptop }
        return isSurelyPast && angle + measurement.worstError < 360 ? .tablet : nil
    }

    /// Straight from laptop angles into the seam is closing, unless it was wide open and ends screen up.
    private mutating func noteClosing(_ measurement: HingeMeasurement, at time: Double) {
        guard !isTabletMode, let open = lastInLaptopZone, time - open.time < Self.doubtfulTime else { return }
        if open.angle < 90 || (measurement.screenLift ?? 0) < 0.3 { wasClosed = true }
    }

    /// Seconds in the present zone that decide the mode, or nil if it decides nothing.
    private func confirmationTime(for measurement: HingeMeasurement) -> Double? {
        switch zone.value {
        case .laptop: Self.laptopTime
        case _ where isVetoed: nil
        case .tablet where wasClosed: Self.doubtfulTime
        case .tablet: Self.tabletTime + measurement.shaking * (Self.doubtfulTime - Self.tabletTime)
        case .seamFacingUp where !wasClosed: Self.unseenTime
        case .seamFacingUp, .seam, nil: nil
        }
    }

    /// In the seam an error can carry the angle past 0 or 360. The mode says which end is meant.
    private func unwrapped(_ measurement: HingeMeasurement) -> Double {
        let fromSeam = HingeMeasurement.turn(from: 0, to: measurement.angle)
        guard measurement.screenLift != nil, abs(fromSeam) < Self.seam + measurement.error else {
            return measurement.angle
        }
        return isTabletMode || zone.value == .tablet ? min(360 + fromSeam, 360) : max(fromSeam, 0)
    }
}
