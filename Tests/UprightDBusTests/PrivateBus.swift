import Foundation
import Testing
import UprightDBus

import class UprightLinux.EventLoop

/// A real dbus-daemon, which ends with this object.
final class PrivateBus {
    let loop = EventLoop()
    let daemon = Process()
    private let address: String

    init() throws {
        let output = Pipe()
        daemon.executableURL = URL(filePath: "/usr/bin/dbus-daemon")
        daemon.arguments = ["--session", "--nofork", "--nosyslog", "--print-address"]
        daemon.standardOutput = output
        daemon.standardError = FileHandle.nullDevice
        try daemon.run()
        address = String(
            decoding: output.fileHandleForReading.availableData.prefix { $0 != 0x0A }, as: UTF8.self)
    }

    deinit {
        send(SIGKILL)
        daemon.waitUntilExit()
    }

    func send(_ signal: Int32) {
        if daemon.isRunning { kill(daemon.processIdentifier, signal) }
    }

    func connect(as name: String? = nil) throws -> Connection {
        let connection = try Connection(to: .address(address), on: loop)
        try connection.callAndWait("GetId", of: .bus)
        if let name { try connection.callAndWait("RequestName", of: .bus, [.string(name), .uint32(0)]) }
        return connection
    }

    func wait(sourceLocation: SourceLocation = #_sourceLocation, until condition: () -> Bool) {
        let didHold = loop.run(for: 60, until: condition)
        #expect(didHold, sourceLocation: sourceLocation)
    }
}

/// An object that returns what it is sent.
final class Echo: BusObject {
    static let endpoint = Endpoint(
        name: "org.example.Echo", path: "/org/example", interface: "org.example.Echo")

    let path = endpoint.path
    let interface = Interface(
        endpoint.interface,
        methods: [
            .init("Echo", inputs: [.init("value", "v")]), .init("Short", inputs: [.init("list", "as")]),
        ],
        properties: [.init("Mood", "s")])
    var mood = "calm"

    func getProperty(at index: Int, for call: Call) { call.reply([.variant(.string(mood))]) }

    func getAllProperties(for call: Call) { call.reply([.dictionary([("Mood", .string(mood))])]) }

    func handle(_ call: Call) throws(BusError) {
        call.reply(try call.arguments(withArraysOfAtMost: 2))
    }
}
