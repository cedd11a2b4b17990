import OrientationCore
import Testing
import UprightModel

@testable import UprightService

@Test func aRoleIsReadWhileAnyRequestIsKeptAtTheStrongestDemand() {
    let service = Service()
    var requests = [service.hub.request(.displayAccelerometer)]
    let serial = service.orders.first?.serial
    requests.append(service.hub.request(.displayAccelerometer, samples: .samples(every: 0.04)))
    #expect(service.orders.map(\.samples) == [.samples(every: 0.04)])
    requests.removeLast()
    #expect(service.orders.map(\.samples) == [.off])
    #expect(service.orders.first?.serial == serial)
    requests = []
    #expect(service.orders.isEmpty)
}

@Test(arguments: [true, false])
func aWaitEndsAtTheFirstReadingOrTheTimeout(isAnswered: Bool) {
    let service = Service()
    withExtendedLifetime(service.hub.request(.displayAccelerometer)) {
        var runs = 0
        service.hub.whenReady(.displayAccelerometer) { runs += 1 }
        service.advance(by: 1.25)
        #expect(runs == 0)
        if isAnswered { service.hold(.normal) } else { service.advance(by: 0.25) }
        #expect(runs == 1)
        service.advance(by: 60)
        #expect(runs == 1)
    }
}

@Test(arguments: [true, false])
func aSleepStopsTheReadersAndItsEndOpensTheSensorsAfresh(isEndAnnounced: Bool) {
    let service = Service()
    withExtendedLifetime(service.hub.request(.displayAccelerometer)) {
        let old = service.orders.first
        service.seat.noteSleep(isStarting: true)
        #expect(service.orders.isEmpty)
        if isEndAnnounced { service.seat.noteSleep(isStarting: false) } else { service.advance(by: 60) }
        #expect(service.orders.count == 1)
        service.send(.reading(.posture(Posture(orientation: .leftUp, tilt: .vertical))), of: old)
        #expect(service.hub[.displayAccelerometer].reading == nil)
    }
}

@Test(arguments: [true, false])
func nearIsWithdrawnWhenAReopenedSensorFailsOrHangs(hangs: Bool) {
    let service = Service(with: [.proximity])
    withExtendedLifetime(service.hub.request(.proximity)) { service.send(.reading(.proximity(isNear: true))) }
    withExtendedLifetime(service.hub.request(.proximity)) {
        service.advance(by: 9)
        #expect(service.hub[.proximity].reading == .proximity(isNear: true))
        if hangs { service.advance(by: 1) } else { service.send(.failing) }
        #expect(service.hub[.proximity].reading == .proximity(isNear: false))
    }
}

@Test func aFailingSensorYieldsToASpareAndTakesItsPlaceBack() {
    let service = Service(with: [.accelerometer, .accelerometer])
    withExtendedLifetime(service.hub.request(.displayAccelerometer)) {
        service.hold(.leftUp)
        service.send(.failing)
        #expect(service.orders.map(\.sensor.name) == ["1", "0"])
        #expect(service.policy.state.published == .leftUp)
        service.send(
            .reading(.posture(Posture(orientation: .rightUp, tilt: .vertical))), of: service.orders.last)
        #expect(service.orders.map(\.sensor.name) == ["0"])
        #expect(service.policy.state.published == .rightUp)
    }
}

@Test(arguments: [true, false])
func shortClaimsAddUpToAFailureUnlessOneIsAnswered(isAnswered: Bool) {
    let service = Service(with: [.accelerometer, .accelerometer])
    for claim in 1...4 {
        withExtendedLifetime(service.hub.request(.displayAccelerometer)) {
            service.advance(by: 3)
            if isAnswered, claim == 2 { service.hold(.normal) }
        }
        service.advance(by: 60)
        #expect(service.hub[.displayAccelerometer].sensor?.name == (claim == 4 && !isAnswered ? "1" : "0"))
    }
}

@Test func eachWaiterGetsItsFullTime() {
    let service = Service()
    withExtendedLifetime(service.hub.request(.displayAccelerometer)) {
        var runs: [Int] = []
        for waiter in 1...2 {
            service.hub.whenReady(.displayAccelerometer) { runs.append(waiter) }
            service.advance(by: 1)
        }
        #expect(runs == [1])
    }
}

@Test func aShortClaimOnAFailingSensorIsNotToldNear() {
    let service = Service(with: [.proximity])
    withExtendedLifetime(service.hub.request(.proximity)) { service.send(.reading(.proximity(isNear: true))) }
    withExtendedLifetime(service.hub.request(.proximity)) {
        var told: Reading?
        service.hub.whenReady(.proximity) { told = service.hub[.proximity].reading }
        service.advance(by: SensorHub.firstReadingTimeout)
        #expect(told == .proximity(isNear: false))
    }
}
