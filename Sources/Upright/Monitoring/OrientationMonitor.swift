import Observation
import OrientationCore
import UprightClient

/// Follows how the device is held, and which way up the screen is.
///
/// A monitor claims the sensor when it is first used. It releases the sensor when it is released, or
/// when its last token, sequence or ``Orientation`` property ends. Reading a property claims it again.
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

    /// Why the other properties do not follow the sensor, or nil if they do.
    public var error: OrientationError? { read(\.fault) }

    /// Every read depends on this. A stop thus makes observers read again, which starts the monitor again.
    private var stops: Int = 0

    private let source: OrientationSource
    @ObservationIgnored private var isReady: Bool = false
    @ObservationIgnored private var channel: Channel?
    @ObservationIgnored private var rotation: RotationProperties = RotationProperties([:])
    @ObservationIgnored private var fault: OrientationError?
    @ObservationIgnored private var listeners: [Int: @MainActor (OrientationChange) -> Void] = [:]
    @ObservationIgnored private var lastKey: Int = 0
    @ObservationIgnored private var undelivered: [OrientationChange] = []

    /// Creates a monitor. It connects when it is first used.
    public init(source: OrientationSource = .systemBus) {
        self.source = source
    }

    /// The present state, as soon as it is known, and then each change of device or interface orientation.
    ///
    /// Each access makes a sequence for one reader, which keeps the monitor alive and running. Errors do
    /// not end it. A reader that falls more than 256 changes behind misses the oldest.
    public var changes: AsyncStream<OrientationChange> {
        AsyncStream(bufferingPolicy: .bufferingNewest(Channel.backlogLimit)) { continuation in
            let registration = listen { continuation.yield($0) }
            continuation.onTermination = { _ in Task { @MainActor in registration.end() } }
        }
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
        var previous: DeviceOrientation?
        return RotationToken(
            listen { change in
                let isDue = previous.map { $0 != change.device } ?? initial
                previous = change.device
                if isDue { action(change.device) }
            })
    }

    /// Waits until the properties hold the daemon's first answer, or until the task is cancelled.
    ///
    /// - Throws: ``error``, if there is one. The monitor keeps trying all the same.
    public func waitUntilReady() async throws(OrientationError) {
        let (states, continuation) = AsyncStream.makeStream(of: OrientationChange.self)
        let key = addListener { continuation.yield($0) }
        for await _ in states { break }
        // The caller is about to read, so the monitor is left running.
        listeners[key] = nil
        if let fault { throw fault }
    }

    /// Gives the listener the present state once that is known, then each change.
    func listen(_ listener: @escaping @MainActor (OrientationChange) -> Void) -> Registration {
        let key = addListener(listener)
        return Registration { [self] in
            listeners[key] = nil
            if listeners.isEmpty { stop() }
        }
    }

    private func addListener(_ listener: @escaping @MainActor (OrientationChange) -> Void) -> Int {
        start()
        lastKey += 1
        let key = lastKey
        listeners[key] = listener
        if isReady { listener(change(by: .unknown)) }
        return key
    }

    private func read<Value>(_ property: KeyPath<OrientationMonitor, Value>) -> Value {
        start()
        _ = stops
        access(keyPath: property)
        return self[keyPath: property]
    }

    private func start() {
        guard channel == nil else { return }
        channel = source.connect { [weak self] in self?.receive($0) }
        channel?.send((0, ClientRequest(claims: [.sensor(.accelerometer)])))
    }

    private func stop() {
        channel?.registration.end()
        (channel, isReady) = (nil, false)
        stops += 1
    }

    private func receive(_ report: DeviceReport) {
        let (old, oldFault, wasReady) = (rotation, fault, isReady)
        (rotation, fault, isReady) = (report.rotation ?? old, report.error, true)
        // Wakes only the observers of a property that really changed.
        if fault != oldFault { withMutation(keyPath: \.fault) {} }
        if rotation.current != old.current { withMutation(keyPath: \.rotation.current) {} }
        if rotation.interface != old.interface { withMutation(keyPath: \.rotation.interface) {} }
        if rotation.lastRotation != old.lastRotation { withMutation(keyPath: \.rotation.lastRotation) {} }
        guard !wasReady || rotation.current != old.current || rotation.interface != old.interface else {
            return
        }
        deliver(change(by: wasReady ? RotationDirection(from: old.device, to: rotation.device) : .unknown))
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
