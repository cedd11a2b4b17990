import Observation
import OrientationCore
import UprightClient

/// Follows how the device is held, and which way up the screen is.
///
/// A monitor claims the sensor when it is first used, and keeps it while a token, a sequence, a property
/// wrapper or an observer depends on it. After any other read it keeps the sensor for two seconds.
@MainActor
@Observable
public final class OrientationMonitor {
    /// The monitor behind ``Orientation``. Replace it before making such properties, to use another source.
    public static var shared: OrientationMonitor = OrientationMonitor()

    /// How the device is held. It is never unknown: without a reading, it is derived from ``interface``.
    public var current: DeviceOrientation { read(\.rotation.current) }

    /// Which way up the screen's contents are drawn. Until the daemon answers, it is the panel's own way.
    public var interface: InterfaceOrientation { read(\.rotation.interface) }

    /// Which way the device was last turned.
    public var lastRotation: RotationDirection { read(\.rotation.lastRotation) }

    /// Whether the owner has locked the rotation.
    public var isLocked: Bool { read(\.rotation.isLocked) }

    /// Whether a desktop, or another program, turns the screen. While it is false, ``interface`` is only a wish.
    public var isFollowed: Bool { read(\.rotation.isFollowed) }

    /// The orientations that the screen may take, after every app's restriction and the configuration.
    public var supportedOrientations: InterfaceOrientationMask { read(\.rotation.supported) }

    /// Whether a convertible is folded into a tablet. In any doubt it is false.
    ///
    /// The machine's switch decides if this process may read one, and otherwise the daemon's hinge angle.
    /// Observing this has the hinge read, as observing another property has the accelerometer.
    public var isTabletMode: Bool { read(\.isFolded, using: hinge) }

    /// Why the other properties do not follow the sensor, or nil if they do.
    public var error: OrientationError? { read(\.fault) }

    /// Every read depends on this. A stop thus makes observers read again, which starts the monitor again.
    private var stops: Int = 0

    private let source: OrientationSource
    private let sensor: SensorUse
    private let hinge: SensorUse
    @ObservationIgnored private var isFolded: Bool = false
    @ObservationIgnored private var rotation: RotationProperties = RotationProperties([:])
    @ObservationIgnored private var fault: OrientationError?
    @ObservationIgnored private var listeners: [Int: @MainActor (OrientationChange) -> Void] = [:]
    @ObservationIgnored private var lastKey: Int = 0
    @ObservationIgnored private var undelivered: [OrientationChange] = []

    /// Creates a monitor. It connects when it is first used.
    public init(source: OrientationSource = .systemBus) {
        self.source = source
        sensor = SensorUse(of: .rotation, from: source)
        hinge = SensorUse(of: .hinge, from: source)
        sensor.onReport = { [weak self] in self?.receive($0, isFirst: $1) }
        hinge.onReport = { [weak self] report, _ in
            guard let self, report.isTabletMode != isFolded else { return }
            withMutation(keyPath: \.isFolded) { isFolded = report.isTabletMode }
        }
    }

    /// The present state, as soon as it is known, and then each change of device or interface orientation.
    ///
    /// Each access makes a sequence for one reader, which keeps the monitor alive and running. Errors do
    /// not end it. A reader that falls more than 256 changes behind misses the oldest.
    public var changes: AsyncStream<OrientationChange> {
        AsyncStream(bufferingPolicy: .bufferingNewest(Channel.backlogLimit)) { continuation in
            let registration = listen { continuation.yield($0) }
            continuation.onTermination = { _ in OrientationEvents.post { registration.end() } }
        }
    }

    /// How the device is tilted: now, and then up to 30 times a second while that changes.
    ///
    /// Each access makes a sequence for one reader, and the sensor runs fast only while one exists. Errors do not end
    /// it. A reader that falls behind gets the newest value. With iio-sensor-proxy it gives nothing.
    public var attitudes: AsyncStream<DeviceAttitude> {
        AsyncStream(bufferingPolicy: .bufferingNewest(1)) { continuation in
            let registration = listenToAttitude { continuation.yield($0) }
            continuation.onTermination = { _ in OrientationEvents.post { registration.end() } }
        }
    }

    /// Calls `action` with each value of ``attitudes``, for as long as the token is kept.
    public func onAttitude(perform action: @escaping @MainActor (DeviceAttitude) -> Void) -> RotationToken {
        RotationToken(listenToAttitude(action))
    }

    /// Calls `action` each time that ``current`` changes, for as long as the token is kept.
    ///
    /// - Parameters:
    ///   - initial: Whether to call it with the present orientation too, as soon as that is known.
    ///   - action: Gets the new orientation. The monitor's properties have already changed.
    /// - Returns: A token, which keeps the monitor alive and running.
    public func onRotate(
        initial: Bool = false, perform action: @escaping @MainActor (DeviceOrientation) -> Void
    ) -> RotationToken {
        onChange(of: \.device, initial: initial, perform: action)
    }

    /// Calls `action` each time that ``interface`` changes, for as long as the token is kept.
    ///
    /// Turning the device does not call it while a lock or a restriction holds the screen.
    /// The parameters are those of ``onRotate(initial:perform:)``.
    public func onInterfaceRotate(
        initial: Bool = false, perform action: @escaping @MainActor (InterfaceOrientation) -> Void
    ) -> RotationToken {
        onChange(of: \.interface, initial: initial, perform: action)
    }

    /// Waits until the properties hold the daemon's first answer, or until the task is cancelled.
    ///
    /// - Throws: ``error``, if there is one. The monitor keeps trying all the same.
    public func waitUntilReady() async throws(OrientationError) {
        let uses = [sensor.begin(), hinge.begin()]
        await hinge.waitUntilReady()
        await sensor.waitUntilReady()
        for use in uses { use.end() }
        if let fault { throw fault }
    }

    /// Gives the listener the present state once that is known, then each change.
    func listen(_ listener: @escaping @MainActor (OrientationChange) -> Void) -> Registration {
        let use = sensor.begin()
        lastKey += 1
        let key = lastKey
        listeners[key] = listener
        if sensor.isReady { listener(change(by: .unknown)) }
        return Registration { [self] in
            listeners[key] = nil
            if listeners.isEmpty { sensor.stop() }
            use.end()
            if !sensor.isRunning { stops += 1 }
        }
    }

    private func listenToAttitude(_ listener: @escaping @MainActor (DeviceAttitude) -> Void) -> Registration {
        var last: DeviceAttitude?
        let channel = source.connect { report in
            guard let attitude = report.attitude, attitude != last else { return }
            last = attitude
            listener(attitude)
        }
        channel.send((0, ClientRequest(claims: [.attitude])))
        return channel.registration
    }

    private func onChange<Value: Equatable>(
        of property: KeyPath<OrientationChange, Value>, initial: Bool,
        perform action: @escaping @MainActor (Value) -> Void
    ) -> RotationToken {
        var previous: Value?
        return RotationToken(
            listen { change in
                let value = change[keyPath: property]
                let isDue = previous.map { $0 != value } ?? initial
                previous = value
                if isDue { action(value) }
            })
    }

    /// Observation does not say whether anyone observes. But it keeps each key path that was read until
    /// the observer is told of a change, so a registration inside a key path lasts exactly that long.
    private func read<Value>(_ property: KeyPath<OrientationMonitor, Value>, using claim: SensorUse? = nil)
        -> Value
    {
        access(keyPath: \.[heldBy: (claim ?? sensor).begin()])
        _ = stops
        access(keyPath: property)
        return self[keyPath: property]
    }

    private subscript(heldBy _: Registration) -> Bool { true }

    private func receive(_ report: DeviceReport, isFirst: Bool) {
        let old = rotation
        let oldFault = fault
        rotation = report.rotation ?? old
        fault = report.error
        // Wakes only the observers of a property that really changed.
        if fault != oldFault { withMutation(keyPath: \.fault) {} }
        if rotation.current != old.current { withMutation(keyPath: \.rotation.current) {} }
        if rotation.interface != old.interface { withMutation(keyPath: \.rotation.interface) {} }
        if rotation.lastRotation != old.lastRotation { withMutation(keyPath: \.rotation.lastRotation) {} }
        if rotation.isLocked != old.isLocked { withMutation(keyPath: \.rotation.isLocked) {} }
        if rotation.isFollowed != old.isFollowed { withMutation(keyPath: \.rotation.isFollowed) {} }
        if rotation.supported != old.supported { withMutation(keyPath: \.rotation.supported) {} }
        guard isFirst || rotation.current != old.current || rotation.interface != old.interface else {
            return
        }
        deliver(change(by: isFirst ? .unknown : RotationDirection(from: old.device, to: rotation.device)))
    }

    private func change(by turn: RotationDirection) -> OrientationChange {
        OrientationChange(device: rotation.current, interface: rotation.interface, rotation: turn)
    }

    /// A handler may turn a simulated device. That change waits until everyone has had this one.
    private func deliver(_ change: OrientationChange) {
        undelivered.append(change)
        guard undelivered.count == 1 else { return }
        while let next = undelivered.first {
            for key in listeners.keys.sorted() { listeners[key]?(next) }
            undelivered.removeFirst()
        }
    }
}

extension RotationProperties {
    /// The device orientation, or while that is unknown, the one that the interface suggests.
    fileprivate var current: DeviceOrientation { device == .unknown ? DeviceOrientation(interface) : device }
}
