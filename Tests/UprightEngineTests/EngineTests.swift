import OrientationCore
import Testing
import UprightDBus
import UprightEngine
import UprightFixtures
import UprightModel

/// An engine without readers, whose one client is root. Time moves by hand.
private struct Bench {
    private(set) var orders: [ReadOrder] = []
    private(set) var replies: [Int: Result<[Value], BusError>] = [:]
    private(set) var signals: [(property: Property, value: Value)] = []
    var engine: Engine
    private(set) var now: Instant = Instant(seconds: 0)
    private var lastID: Int = 0

    init(_ sensors: [Sensor] = [], logind: LogindEvent? = .absent, saved: [StateFile: [[String]]] = [:]) {
        engine = Engine(trustsEveryone: true, saved: saved)
        var catalog = Catalog()
        for sensor in sensors { catalog[sensor.device.sysPath] = [sensor] }
        send(.catalog(catalog))
        if let logind { send(.logind(logind)) }
        send(.started)
    }

    mutating func send(_ event: Event) {
        for effect in engine.handle(event, at: now) {
            switch effect {
            case .read(let new): orders = new
            case .reply(let id, let result): replies[id] = result
            case .signal(let changes, _): signals += changes.map { ($0, $1) }
            case .identify(let client): send(.identified(client, user: 0))
            default: break
            }
        }
    }

    /// Returns the call's id.
    @discardableResult
    mutating func call(_ request: Request) -> Int {
        lastID += 1
        send(.call(MethodCall(id: lastID, sender: ":1.1", request: request)))
        return lastID
    }

    mutating func wait(_ seconds: Double) {
        let end = now + Duration(seconds: seconds)
        while engine.nextDeadline <= end {
            now = engine.nextDeadline
            send(.deadline)
        }
        now = end
    }

    mutating func report(_ reports: [ReaderReport], of sensor: Sensor) {
        send(
            .reports(reports, from: sensor.key, serial: orders.first { $0.sensor.key == sensor.key }?.serial))
    }

    mutating func get(_ property: Property) -> Value? {
        let id = call(.query(.getAll([property])))
        return try? replies[id]?.get().first?.asDictionary?[property.name]
    }

    func signalled(_ property: Property) -> [Value] {
        signals.filter { $0.property == property }.map(\.value)
    }
}

private func sensor(_ kind: SensorKind, _ number: Int = 0) -> Sensor {
    Sensor(kind, name: "chip\(number)", sysPath: "/sys/devices/\(number)", methods: [.polling], because: "")
}

private func health(isFailing: Bool) -> ReaderReport {
    var health = Health()
    health.isFailing = isFailing
    return .health(health)
}

struct EngineTests {
    private let light: Sensor = sensor(.light)
    private let spare: Sensor = sensor(.light, 1)

    @Test(arguments: [true, false])
    func aClaimWaitsForTheFirstReadingOrTheTimeout(isAnswered: Bool) {
        var bench = Bench([light])
        let claim = bench.call(.claim(.light))
        bench.wait(1.4)
        #expect(bench.replies[claim] == nil)
        if isAnswered { bench.report([.reading(.light(0))], of: light) } else { bench.wait(0.1) }
        #expect(bench.replies[claim] == .success([]))
        #expect(bench.signalled(.sensor(.lightLevel)) == (isAnswered ? [.double(0)] : []))
    }

    @Test func aStepAfterASilenceIsLedInByTheOldLevel() {
        var bench = Bench([light])
        bench.call(.claim(.light))
        for (pause, level) in [(0.0, 300.0), (60, 20), (0.5, 5)] {
            bench.wait(pause)
            bench.report([.reading(.light(level))], of: light)
        }
        #expect(bench.signalled(.sensor(.lightLevel)) == [300, 300, 20, 5].map(Value.double))
    }

    @Test func aSettledValueIsWhatTheCallWouldGetUnlessItIsPrivate() throws {
        var bench = Bench([light])
        bench.call(.claim(.light))
        bench.report([.reading(.light(7))], of: light)
        for property in Property.all {
            let settled = bench.engine.settledValue(of: property, at: bench.now)
            let id = bench.call(.query(.get(property)))
            #expect(settled == (property.isPrivate ? nil : try bench.replies[id]?.get().first))
        }
    }

    @Test func noValueIsSettledWhileACallWaitsOrADeadlineHasPassed() {
        var bench = Bench([light])
        let property = Property.sensor(.hasLight)
        bench.call(.claim(.light))
        #expect(bench.engine.settledValue(of: property, at: bench.now) == nil)
        bench.report([.reading(.light(7))], of: light)
        #expect(bench.engine.settledValue(of: property, at: bench.now) == .variant(.bool(true)))
        #expect(bench.engine.settledValue(of: property, at: bench.engine.nextDeadline) == nil)
    }

    @Test func aFailingSensorYieldsToASpareAndTakesItsPlaceBack() throws {
        var bench = Bench([light, spare])
        bench.call(.claim(.light))
        bench.report([health(isFailing: true)], of: light)
        bench.report([.reading(.light(7))], of: spare)
        #expect(bench.get(.sensor(.lightLevel)) == .double(7))
        let retry = try #require(bench.orders.first { $0.sensor.key == light.key })
        bench.report([.reading(.light(9)), health(isFailing: false)], of: light)
        // A reader reports a reading again only under a new order.
        #expect(bench.orders.map(\.sensor.key) == [light.key] && bench.orders[0].serial != retry.serial)
    }

    @Test(arguments: [true, false])
    func shortClaimsAddUpToAFailureUnlessOneIsAnswered(isAnswered: Bool) {
        var bench = Bench([light, spare])
        for round in 0..<7 {
            bench.call(.claim(.light))
            if isAnswered, round == 3 { bench.report([.reading(.light(1))], of: light) }
            bench.wait(1.6)
            bench.call(.release(.light))
            bench.wait(60)
        }
        bench.call(.claim(.light))
        #expect(bench.orders.first?.sensor.key == (isAnswered ? light : spare).key)
    }

    @Test func whatWasAskedBeforeLogindAnsweredBelongsToTheFirstSession() {
        var bench = Bench(logind: nil)
        bench.call(.control(.lock(.lock(nil))))
        bench.wait(5)
        for (session, isLocked) in [("1", true), ("2", false), ("1", true)] {
            bench.send(.logind(.activated(session: session)))
            #expect(bench.get(.rotation(.isLocked)) == .bool(isLocked))
        }
    }

    @Test func aLaterSessionOfTheSameNameInheritsNothing() {
        var bench = Bench(logind: .activated(session: "1"))
        bench.call(.control(.lock(.lock(nil))))
        bench.call(.control(.restrict(OrientationList(.portrait), reason: "")))
        #expect(bench.get(.rotation(.supported))?.asStrings?.count == 1)
        for event in [LogindEvent.activated(session: ""), .ended(session: "1"), .activated(session: "1")] {
            bench.send(.logind(event))
        }
        #expect(bench.get(.rotation(.isLocked)) == .bool(false))
        #expect(bench.get(.rotation(.supported))?.asStrings?.count == 4)
    }
}
