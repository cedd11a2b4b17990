import OrientationCore
import UprightLinux
import UprightModel
import UprightSettings

@testable import UprightService

/// The hub and the rotation policy, without a bus or a device. Time moves by hand.
final class Service {
    private final class Clock { var now: Double = 0 }

    let seat: Seat
    let hub: SensorHub
    let policy: RotationPolicy
    let settings: Broadcast<Settings> = Broadcast()
    let departures: Broadcast<String> = Broadcast()
    private(set) var orders: [ReadOrder] = []

    private let clock: Clock = Clock()
    private let loop: EventLoop
    private let catalogs: Broadcast<Catalog> = Broadcast()
    private let events: Broadcast<(serial: Int, event: ReadEvent)> = Broadcast()

    /// Plugs in one device for each kind given, named "0", "1" and so on.
    init(with kinds: [SensorKind] = [.accelerometer]) {
        loop = EventLoop { [clock] in clock.now }
        seat = Seat(on: loop)
        hub = SensorHub(catalogs: catalogs, events: events, settings: settings, seat: seat, on: loop)
        policy = RotationPolicy(
            hub: hub, seat: seat, settings: settings, displays: Broadcast(), departures: departures,
            locks: LockStore(file: RuntimeFile("unit-test-locks")))
        hub.orders.listen { [weak self] in self?.orders = $0 }
        var catalog = Catalog()
        for (number, kind) in kinds.enumerated() {
            var sensor = Sensor(
                kind, name: "\(number)", sysPath: "/sys/\(number)", methods: [.polling], because: "")
            sensor.threshold = 1
            catalog[sensor.device.sysPath] = [sensor]
        }
        catalogs.send(catalog)
    }

    func advance(by seconds: Double) {
        clock.now += seconds
        loop.fireTimers()
    }

    /// Sends an event as the reader of an order would, by default the first.
    func send(_ event: ReadEvent, of order: ReadOrder? = nil) {
        if let order = order ?? orders.first { events.send((order.serial, event)) }
    }

    func hold(_ orientation: SensorOrientation) {
        send(.reading(.posture(Posture(orientation: orientation, tilt: .vertical))))
    }

    func configure(_ change: (inout Settings) -> Void) {
        var new = Settings()
        change(&new)
        settings.send(new)
    }
}
