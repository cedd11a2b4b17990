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
/// Sensors that have failed mean laptop, and shaking is no failure. For a failure that cannot be seen, the owner
/// closes the lid: tablet mode then waits until the sensors show a typing pose.
package struct HingeEstimator: Sendable {
    /// Seconds without a measurement after which a sensor counts as failed.
    private static let timeout: Double = 1.5
    /// Degrees. A machine that lies open and flat can be a little past 180.
    private static let boundary: Double = 195
    /// Degrees from 0 or 360.
    private static let seam: Double = 20
    /// Degrees past 360 that a machine which is folded back can seem to be while it is swung.
    private static let largestOvershoot: Double = 70
    /// Degrees of error beyond which a measurement says nothing.
    private static let uselessError: Double = 45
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
    /// Degrees of the hinge in a typing pose.
    private static let typingAngles: ClosedRange<Double> = 45...160
    /// Degrees by which the base is off level at most in a typing pose.
    private static let typingPitch: Double = 30

    private enum Zone { case laptop, tablet, seamFacingUp, seam }

    private enum Lid {
        case open
        case closed
        /// It was closed when the machine last slept, so nobody knows what has been done with it since.
        case closedInSleep
    }

    /// An angle, and when it was measured.
    private struct Sighting {
        let time: Double
        /// Nil if the measurement said nothing.
        let angle: Double?
    }

    package private(set) var isTabletMode: Bool = false
    /// Degrees from 0, closed, to 360, folded back. Nil while unknown.
    package private(set) var angle: Double?
    package private(set) var memory: HingeMemory

    private var pair: AccelerometerPair
    private var sensor: HingeSensor
    private var suspects: SuspectShare = SuspectShare()
    private var lid: Lid = .open
    /// Whether the machine was last known to be closed, by its switch or by its way into the seam.
    private var wasClosed: Bool = false
    private var zone: Debouncer<Zone> = Debouncer()
    private var last: Sighting?
    private var lastInLaptopZone: Sighting?
    private var fastUntil: Double = -.infinity
    private var isChangePending: Bool = false

    package init(remembering memory: HingeMemory = HingeMemory()) {
        self.memory = memory
        pair = AccelerometerPair(remembering: memory)
        sensor = HingeSensor(wasFoldedBack: memory.isFoldedBack)
    }

    /// Seconds until the sensors should next be read, or nil while the lid is closed.
    package var interval: Double? {
        guard lid == .open else { return nil }
        guard let last, !suspects.hasFailed else { return Self.slowInterval }
        return isChangePending || last.time < fastUntil ? Self.fastInterval : Self.slowInterval
    }

    /// Whether there has been a measurement, and no change of mode awaits confirmation.
    package var isSettled: Bool { lid != .open || last != nil && !isChangePending }

    /// Whether a hinge sensor has given no angle, and only the lid's accelerometer can tell why.
    package var needsLid: Bool { sensor.isUnreliable && (isTabletMode || memory.isFoldedBack) }

    /// When the last measurement will be too old to go by.
    package var expiry: Double? { last.map { $0.time + Self.timeout } }

    // MARK: Events

    /// Takes the lid switch's state. Closing ends tablet mode at once.
    package mutating func setLid(closed: Bool) {
        guard closed != (lid != .open) else { return }
        let wasOpenedUnseen = lid == .closedInSleep
        memory.isFoldedBack = false
        self = HingeEstimator(remembering: memory)
        lid = closed ? .closed : .open
        wasClosed = !wasOpenedUnseen
        memory.needsTypingPose = memory.hasFolded
        angle = closed ? 0 : nil
    }

    /// Falls back to laptop mode, and forgets how the machine was moving: anything can happen to it in a sleep.
    package mutating func noteSleep() {
        forgetMeasurements()
        wasClosed = false
        if lid == .closed { lid = .closedInSleep }
    }

    /// Falls back to laptop mode if `expiry` has passed.
    package mutating func expire(at time: Double) {
        if let expiry, time >= expiry { forgetMeasurements() }
    }

    /// Takes the lid's acceleration in the panel's axes, in m/s².
    ///
    /// - Parameter isFrozen: Whether the chip seems to have stopped measuring.
    package mutating func add(lid sample: Sample, isFrozen: Bool = false) {
        sensor.note(lid: sample, isFrozen: isFrozen)
        pair.add(lid: sample, isFrozen: isFrozen)
        measurePair(at: sample.time)
    }

    /// Takes the base's acceleration, in axes that are the panel's when the machine is closed.
    package mutating func add(base sample: Sample, isFrozen: Bool = false) {
        pair.add(base: sample, isFrozen: isFrozen)
        measurePair(at: sample.time)
    }

    /// Takes a hinge sensor's angle in degrees.
    ///
    /// - Parameter hasLid: Whether the lid's samples will come when `needsLid` asks for them.
    package mutating func add(angle: Double, hasLid: Bool = false, at time: Double) {
        judge(sensor.measure(angle, hasLid: hasLid, at: time), at: time)
        memory.isFoldedBack = sensor.isFoldedBack && (isTabletMode || memory.isFoldedBack)
    }

    private mutating func forgetMeasurements() {
        guard lid == .open else { return }
        isTabletMode = false
        angle = nil
        zone = Debouncer()
        last = nil
        lastInLaptopZone = nil
        sensor = HingeSensor(wasFoldedBack: memory.isFoldedBack)
        pair.forgetReadings()
    }

    private mutating func measurePair(at time: Double) {
        guard let measurement = pair.measure() else { return }
        memory.stillLid = pair.lidWatch.doubt
        memory.stillBase = pair.baseWatch.doubt
        judge(measurement, at: time)
    }

    // MARK: Judging a measurement

    private mutating func judge(_ measurement: HingeMeasurement, at time: Double) {
        guard lid == .open else { return }
        let elapsed = last.map { max(time - $0.time, 0) } ?? 0
        // Shaking may keep tablet mode, but is no reason to trust the sensors with starting it.
        let isExcused = isTabletMode && measurement.isShakenWhole
        suspects.add(isSuspect: measurement.isSuspect, isExcused: isExcused, after: elapsed)
        if suspects.hasFailed || measurement.stillHalf == .stuck { isTabletMode = false }
        followZone(of: measurement, after: elapsed, at: time)
        decideMode(from: measurement)
        notePose(measurement)

        let isUseful = measurement.error <= Self.uselessError
        if measurement.isSuspect {
            // Slow readings would catch the strokes of a shake at random, and it would look like a failure.
            fastUntil = time + (isTabletMode ? ShakeWatch.lull : Self.fastInterval)
        }
        if isUseful, isMoving(to: measurement) { fastUntil = max(fastUntil, time + Self.slowInterval) }
        last = Sighting(time: time, angle: isUseful ? measurement.angle : nil)
        // A half that may be stuck is believed only where that is harmless.
        let isTrusted = !suspects.hasFailed && (measurement.stillHalf != .stuck || zone.value == .laptop)
        angle = isUseful && isTrusted ? unwrapped(measurement) : nil
    }

    private mutating func followZone(of measurement: HingeMeasurement, after elapsed: Double, at time: Double)
    {
        let new = suspects.hasFailed ? nil : zone(of: measurement)
        if measurement.isSuspect, new != .laptop { zone = Debouncer() }
        zone.propose(new, after: elapsed)
        if new == .laptop { lastInLaptopZone = Sighting(time: time, angle: measurement.angle) }
        if new == .seam || new == .seamFacingUp { noteClosing(measurement, at: time) }
    }

    private mutating func decideMode(from measurement: HingeMeasurement) {
        let wait = confirmationTime(for: measurement)
        if let wait, zone.duration >= wait {
            isTabletMode = zone.value != .laptop
            wasClosed = false
        }
        isChangePending = wait != nil && isTabletMode == (zone.value == .laptop)
    }

    private mutating func notePose(_ measurement: HingeMeasurement) {
        if isTabletMode { memory.hasFolded = true }
        guard zone.value == .laptop, zone.duration >= Self.laptopTime, !measurement.isSuspect,
            Self.typingAngles ~= measurement.angle, abs(measurement.basePitch) < Self.typingPitch
        else { return }
        memory.hasFolded = false
        memory.needsTypingPose = false
    }

    private func isMoving(to measurement: HingeMeasurement) -> Bool {
        guard let earlier = last?.angle else { return false }
        let turn = HingeMeasurement.turn(from: earlier, to: measurement.angle)
        return abs(turn) > max(Self.movingTurn, measurement.error)
    }

    private func zone(of measurement: HingeMeasurement) -> Zone? {
        let angle = measurement.angle
        let error = measurement.error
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
        // No hinge opens past 360°, so a tablet that seems just beyond the seam while it is swung has not unfolded.
        let overshoot = min(Self.seam + error + measurement.worstError, Self.largestOvershoot)
        if isTabletMode, measurement.isHandled, angle < overshoot { return nil }
        if angle + error < Self.boundary { return .laptop }
        return isSurelyPast && angle + measurement.worstError < 360 ? .tablet : nil
    }

    /// Straight from laptop angles into the seam is closing, unless it was wide open and ends screen up.
    private mutating func noteClosing(_ measurement: HingeMeasurement, at time: Double) {
        guard !isTabletMode, let open = lastInLaptopZone, time - open.time < Self.doubtfulTime else { return }
        if (open.angle ?? 0) < 90 || (measurement.screenLift ?? 0) < 0.3 { wasClosed = true }
    }

    /// Seconds in the present zone that decide the mode, or nil if it decides nothing.
    private func confirmationTime(for measurement: HingeMeasurement) -> Double? {
        switch zone.value {
        case .laptop: Self.laptopTime
        case _ where memory.needsTypingPose || measurement.stillHalf != .sound: nil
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
