import Testing

@testable import UprightLinux

@Test func aCancelledTimerNeverFires() {
    let loop = EventLoop()
    var fired: [String] = []
    loop.schedule(after: 0) { fired.append("cancelled") }.cancel()
    loop.schedule(after: 0.001) {
        fired.append("first")
        loop.schedule(after: 0) { fired.append("second") }
    }
    #expect(loop.run(for: 30) { fired.count == 2 })
    #expect(fired == ["first", "second"])
}

@Test func messagesFromAThreadArriveInOrder() throws {
    let loop = EventLoop()
    let mailbox = try Mailbox<Int>()
    var received: [Int] = []
    mailbox.deliver(on: loop) { received.append($0) }
    try Thread.detach(name: "poster") { (0..<5000).forEach(mailbox.post) }
    #expect(loop.run(for: 30) { received.count == 5000 })
    #expect(received == Array(0..<5000))
}

@Test(
    arguments: [(-1.0, 0), (0.0001, 1), (2, 2000), (.infinity, -1), (1e30, -1), (.nan, 0)]
        as [(Double, Int32)])
func anyWaitBecomesAPollTimeout(seconds: Double, milliseconds: Int32) {
    #expect(Uptime.pollTimeout(seconds) == milliseconds)
}

@Test func aFloodOfMessagesIsCutAndSaidToBe() {
    var throttle = LogThrottle()
    let verdicts = (0..<LogThrottle.burst + 3).map { _ in throttle.admit(at: 0) }
    #expect(
        verdicts == Array(repeating: .write, count: LogThrottle.burst) + [.logSuppression, .drop, .drop])
    #expect(throttle.admit(at: LogThrottle.window) == .write)
}

@Test(arguments: [("800", true), ("1 802", true), ("2", false), ("800 0", false), ("", false)])
func findsTheProximitySwitchInAMask(mask: String, isListed: Bool) {
    #expect(InputDevice.Switch.frontProximity.isListed(in: mask) == isListed)
}
