import Glibc
import Testing
import UprightDBus

@Suite(.serialized) struct ConnectionTests {
    let bus: PrivateBus
    let echo = Echo()
    let server: Connection
    let client: Connection

    init() throws {
        bus = try PrivateBus()
        server = try bus.connect(as: Echo.endpoint.name)
        client = try bus.connect()
        ObjectServer.export([echo], on: server)
    }

    private func failure(_ member: String, of object: Endpoint = Echo.endpoint, _ values: Value...)
        -> BusError.Name?
    {
        do {
            try client.callAndWait(member, of: object, values)
            return nil
        } catch {
            return error.name
        }
    }

    @Test(arguments: [
        Value.bool(true), .uint32(.max), .uint64(.max), .double(-0.5), .string("é"), .objectPath("/a/b"),
        .strings([]), .structure([.string(""), .strings(["a", "b"])]),
        .dictionary([("key", .variant(.bool(false)))]),
    ])
    func aValueSurvivesTheWire(value: Value) throws {
        #expect(try client.callAndWait("Echo", of: Echo.endpoint, [.variant(value)]) == [.variant(value)])
    }

    @Test(arguments: [
        Value.string("a\0b"), .objectPath("no path"), .structure([]), .array(of: "s", [.uint32(1)]),
        .array(of: "?", []), .entry(.string("a"), .string("b")), .other,
    ])
    func aValueThatWouldAbortLibdbusIsRefused(value: Value) {
        #expect(failure("Echo", .variant(value)) == .invalidArguments)
    }

    @Test func aMalformedAddresseeIsRefused() {
        #expect(failure("not a member") == .invalidArguments)
        #expect(failure("Echo", of: Endpoint(name: "", path: "x", interface: "")) == .invalidArguments)
    }

    @Test func aListPastItsLimitIsRefused() {
        #expect(failure("Short", .strings([])) == nil)
        #expect(failure("Short", .strings(["a", "b"])) == nil)
        #expect(failure("Short", .strings(["a", "b", "c"])) == .invalidArguments)
    }

    @Test(arguments: [
        Value.strings(["a", "b", "c"]), .string(String(repeating: "é", count: Call.stringLimit / 2 + 1)),
    ])
    func aLimitHoldsAtAnyDepth(value: Value) {
        #expect(failure("Echo", .variant(.structure([.bool(true), value]))) == .invalidArguments)
        #expect(failure("Echo", .variant(.dictionary([("key", value)]))) == .invalidArguments)
    }

    @Test func aLookAlikeSignalIsIgnored() throws {
        var heard: [Value] = []
        let subscription = Subscription(to: "Ping", of: Echo.endpoint, on: client) { heard += $0 }
        try client.callAndWait("GetId", of: .bus)
        let impostor = try bus.connect()
        impostor.emit("Ping", of: Echo.endpoint, [.string("forged")], to: client.uniqueName)
        try impostor.callAndWait("GetId", of: .bus)
        server.emit("Ping", of: Echo.endpoint, [.string("real")])
        withExtendedLifetime(subscription) { bus.wait { !heard.isEmpty } }
        #expect(heard == [.string("real")])
    }

    @Test func aMirrorFollowsChangesAndTheOwner() throws {
        let mirror = PropertyMirror(of: Echo.endpoint, on: client) { _ in }
        bus.wait { mirror.values["Mood"] == .string("calm") }
        server.emitChanges([("Mood", .string("glad"))], of: Echo.endpoint)
        bus.wait { mirror.values["Mood"] == .string("glad") }
        try server.callAndWait("ReleaseName", of: .bus, [.string(Echo.endpoint.name)])
        bus.wait { mirror.owner == nil && mirror.values.isEmpty }
    }

    @Test func aStalledBusCongestsTheConnectionUntilItReadsAgain() {
        var isRelieved = false
        server.onWritable = { isRelieved = true }
        bus.send(SIGSTOP)
        let filler = Value.string(String(repeating: "x", count: 10_000))
        for _ in 0..<1000 where !server.isCongested { server.emit("Ping", of: Echo.endpoint, [filler]) }
        #expect(server.isCongested)
        bus.send(SIGCONT)
        bus.wait { isRelieved }
        #expect(failure("Echo", .variant(.bool(true))) == nil)
    }

    @Test func losingTheBusFailsCallsAndEndsNothing() {
        var wasTold = false
        client.onDisconnect = { wasTold = true }
        bus.send(SIGKILL)
        bus.wait { wasTold }
        #expect(failure("Echo", .variant(.bool(true))) == .disconnected)
    }
}
