import OrientationCore
import Testing
import UprightModel

@testable import UprightService

@Test func aLockWithoutAClaimantWaitsForThePresentPose() {
    let service = Service()
    withExtendedLifetime(service.hub.request(.displayAccelerometer)) { service.hold(.normal) }
    var isAnswered = false
    service.policy.lock { _ in isAnswered = true }
    #expect(!isAnswered)
    service.hold(.leftUp)
    #expect(isAnswered)
    #expect(service.policy.lock?.orientation == .leftUp)
    #expect(service.orders.isEmpty)
}

@Test func anUnlockDoesNotOvertakeALockThatWaits() {
    let service = Service()
    var answers: [String] = []
    service.policy.lock { _ in answers.append("lock") }
    service.policy.unlock { answers.append("unlock") }
    service.advance(by: SensorHub.firstReadingTimeout)
    #expect(answers == ["lock", "unlock"])
    #expect(service.policy.lock == nil)
}

@Test func whatWasAskedBeforeLogindAnsweredBelongsToTheFirstSession() throws {
    let service = Service(with: [])
    service.policy.lock { _ in }
    _ = try service.policy.restrict(to: OrientationList(.portrait), for: ":1.1", reason: "")
    for (session, isInForce) in [("c1", true), ("c2", false), ("c1", true)] {
        service.seat.activate(session)
        #expect((service.policy.lock != nil) == isInForce)
        #expect(service.policy.restrictions.count == (isInForce ? 1 : 0))
    }
}

@Test func aLaterSessionOfTheSameNameInheritsNothing() throws {
    let service = Service(with: [])
    service.seat.activate("c1")
    service.policy.lock { _ in }
    _ = try service.policy.restrict(to: OrientationList(.portrait), for: ":1.1", reason: "")
    service.seat.end("c1")
    service.seat.activate("c1")
    #expect(service.policy.lock == nil)
    #expect(service.policy.restrictions.isEmpty)
}
