import Observation
import OrientationCore

/// Follows how the device is held, and which way up the screen is.
///
/// A monitor claims the sensor when it is first used. It releases the sensor when it is let go of, or
/// when its last token, sequence or ``Orientation`` property ends. Reading a property claims it again.
@MainActor
@Observable
public final class OrientationMonitor {
    /// The monitor behind ``Orientation``. Replace it before making such properties, to use another source.
    public static var shared: OrientationMonitor = OrientationMonitor()

    /// How the device is held. It is never unknown: without a reading, it is derived from ``interface``.
    public var current: DeviceOrientation { read(\.knownCurrent) }

    /// Which way up the screen's contents are drawn. Until the daemon answers, it is the panel's own way.
    public var interface: InterfaceOrientation { read(\.knownInterface) }

    /// Which way the device was last turned.
    public var lastRotation: RotationDirection { read(\.knownRotation) }

    /// Why the other properties do not follow the sensor, or nil if they do.
    public var error: OrientationError? { read(\.knownError) }

    private var knownCurrent: DeviceOrientation = Reading.natural.current
    private var knownInterface: InterfaceOrientation = Reading.natural.interface
    private var knownRotation: RotationDirection = .unknown
    private var knownError: OrientationError?
    /// Every read depends on this. A stop thus makes observers read again, which starts the monitor again.
    private var stops: Int = 0

    private enum Phase { case stopped, starting, ready }

    private let source: OrientationSource
    @ObservationIgnored private var phase: Phase = .stopped
    @ObservationIgnored private var link: Link<Never>?
    @ObservationIgnored private var reading: Reading = .natural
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
        AsyncStream(bufferingPolicy: .bufferingNewest(backlogLimit)) { continuation in
            let lease = listen { continuation.yield($0) }
            continuation.onTermination = { _ in Task { @MainActor in lease.end() } }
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
        if let knownError { throw knownError }
    }

    /// Gives the listener the present state once that is known, then each change.
    func listen(_ listener: @escaping @MainActor (OrientationChange) -> Void) -> Lease {
        let key = addListener(listener)
        return Lease { [self] in
            listeners[key] = nil
            if listeners.isEmpty { stop() }
        }
    }

    private func addListener(_ listener: @escaping @MainActor (OrientationChange) -> Void) -> Int {
        start()
        lastKey += 1
        let key = lastKey
        listeners[key] = listener
        if phase == .ready { listener(change(by: .unknown)) }
        return key
    }

    private func read<Value>(_ property: KeyPath<OrientationMonitor, Value>) -> Value {
        start()
        _ = stops
        return self[keyPath: property]
    }

    private func start() {
        guard phase == .stopped else { return }
        phase = .starting
        link = source.watch { [weak self] in self?.receive($0) }
    }

    private func stop() {
        phase = .stopped
        link?.close()
        link = nil
        stops += 1
    }

    private func receive(_ outcome: Result<SensorUpdate, OrientationError>) {
        let old = reading
        let isFirst = phase == .starting
        phase = .ready
        switch outcome {
        case .success(let update):
            reading = update.reading
            set(\.knownError, to: update.error)
        case .failure(let error):
            set(\.knownError, to: error)
        }
        set(\.knownCurrent, to: reading.current)
        set(\.knownInterface, to: reading.interface)
        set(\.knownRotation, to: reading.lastRotation)
        if isFirst {
            deliver(change(by: .unknown))
        } else if reading.current != old.current || reading.interface != old.interface {
            deliver(change(by: RotationDirection(from: old.device, to: reading.device)))
        }
    }

    /// Wakes only the observers of a property that really changes.
    private func set<Value: Equatable>(
        _ property: ReferenceWritableKeyPath<OrientationMonitor, Value>, to value: Value
    ) {
        if self[keyPath: property] != value { self[keyPath: property] = value }
    }

    private func change(by rotation: RotationDirection) -> OrientationChange {
        OrientationChange(device: reading.current, interface: reading.interface, rotation: rotation)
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
