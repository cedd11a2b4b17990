import OrientationCore
import Testing
import UprightEngine
import UprightModel
import UprightSimulation

extension World {
    /// A world after a login and these steps. Every invariant is checked on the way.
    fileprivate convenience init(_ parts: [Part: Build], _ steps: [Step]) throws {
        self.init(Machine(parts))
        try take(Script.login + steps)
    }

    fileprivate func take(_ steps: [Step]) throws {
        for step in steps { try take(step) }
    }

    fileprivate var isTablet: Bool? { value(of: .hinge(.isTabletMode), for: .tabletSwitch).asBool }
    fileprivate var orientation: String? { value(of: .sensor(.orientation)).asString }
    fileprivate var isLocked: Bool? { value(of: .rotation(.isLocked)).asBool }
}

private let fold: [Step] = [.wait(20), .move(.tent, seconds: 2), .wait(5)]
private let unfold: [Step] = [.move(.typing, seconds: 2), .wait(6)]
private let interruptions: [[Step]] = [
    [], [.restart], [.sleep(600, wakingIn: .typing)],
    [.quit(.tabletSwitch), .wait(1), .claim(.tabletSwitch, .hinge)],
    [.move(.closed, seconds: 1), .wait(5), .move(.typing, seconds: 1)],
]

struct HealthScenarios {
    @Test(arguments: [Fault.frozen, .frozenAxis(2)], interruptions)
    func aFrozenChipMeansLaptopThroughAnyInterruption(fault: Fault, interruption: [Step]) throws {
        let world = try World([.lid: .noisy, .base: .noisy], fold)
        #expect(world.isTablet == true)
        try world.take([.fault(.lid, fault)] + unfold + interruption + [.wait(20)])
        #expect(world.isTablet == false)
        try world.take([.heal(.lid)] + fold)
        #expect(world.isTablet == true)
    }

    @Test(arguments: [Build.hub, .quiet], interruptions)
    func aQuietHalfThatMissesTheOthersSwingMeansLaptop(build: Build, interruption: [Step]) throws {
        let world = try World([.lid: build, .base: build], [.move(.upright, seconds: 2), .wait(5)])
        #expect(world.isTablet == true)
        try world.take([.fault(.lid, .frozen), .move(.flat, seconds: 2), .wait(3)])
        try world.take([.move(.bottomUp, seconds: 2), .wait(5)] + interruption + [.wait(5)])
        #expect(world.isTablet == false)
    }

    @Test(arguments: [Fault.mute, .zeros])
    func aHubThatDiesAtRestMeansLaptop(fault: Fault) throws {
        let world = try World([.lid: .hub, .base: .hub], fold + [.wait(30)])
        #expect(world.isTablet == true)
        try world.take([.fault(.lid, fault), .fault(.base, fault), .wait(10)])
        #expect(world.isTablet == false)
        try world.take([.heal(.lid), .heal(.base), .wait(10)])
        #expect(world.isTablet == true)
    }

    @Test(arguments: interruptions)
    func closingTheLidEndsAModeThatNothingElseCan(interruption: [Step]) throws {
        let world = try World(
            [.lid: .hub, .base: .hub], fold + [.fault(.lid, .frozen), .fault(.base, .frozen)] + unfold)
        #expect(world.isTablet == true)
        try world.take([.move(.closed, seconds: 1), .wait(3)] + unfold + interruption + [.wait(20)])
        #expect(world.isTablet == false)
    }

    @Test(arguments: [Stance.typing, .closed], [Stance.tent, .upright, .flat])
    func aMachineThatIsFoldedBackWhileAsleepWakesAsATablet(before: Stance, after: Stance) throws {
        let steps: [Step] = [.move(before, seconds: 1), .wait(3), .sleep(600, wakingIn: after), .wait(3)]
        #expect(try World([.lid: .noisy, .base: .noisy], steps).isTablet == true)
    }

    @Test func aHingeSensorKeepsItsModeWhenTheLidsAccelerometerGoes() throws {
        let world = try World([.lid: .noisy, .hinge: .quiet], fold + [.unplug(.lid), .wait(0.01)])
        #expect(world.isTablet == true)
    }
}

struct ReaderScenarios {
    @Test(arguments: [(Fault.staleFiles, "buffer"), (.nonsenseBuffer, "polling"), (.silentBuffer, "polling")])
    func aHubTurnsWhileEitherWitnessIsSound(fault: Fault, method: String) throws {
        let world = try World([.lid: .hub], [.fault(.lid, fault), .wait(20)])
        for (stance, name) in [(Stance.leftUp, "left-up"), (.bottomUp, "bottom-up"), (.rightUp, "right-up")] {
            try world.take([.move(stance, seconds: 1), .wait(12)])
            #expect(world.orientation == name)
        }
        #expect(world.method(of: .lid).map { "\($0)" } == method)
    }

    @Test func rawFilesThatGoStaleInATurnDoNotCostAHubItsBufferForGood() throws {
        let steps: [Step] = [
            .move(.tent, seconds: 1), .wait(0.9), .fault(.lid, .staleFiles), .move(.typing, seconds: 2),
        ]
        let world = try World([.lid: .hub], steps + [.wait(90), .move(.leftUp, seconds: 1), .wait(3)])
        #expect(world.orientation == "left-up")
    }

    @Test func aChangeBackToWhatTheRawFilesLastSaidIsNoEcho() throws {
        let world = World(Machine([.light: .hub], hasLogind: false))
        try world.take([.claim(.desktop, .light), .wait(0.32), .set(.light, to: 5000), .wait(1)])
        try world.take([.set(.light, to: 200), .wait(14)])
        #expect(world.value(of: .sensor(.lightLevel)).asDouble == 200)
    }

    @Test func aSleepThatNobodyAnnouncesDoesNotCostAChipItsBuffer() throws {
        let world = World(Machine([.lid: .sluggish], hasLogind: false))
        try world.take([.claim(.desktop, .accelerometer), .wait(60), .sleep(5, wakingIn: .typing), .wait(30)])
        #expect(world.method(of: .lid) == .buffer)
    }

    @Test func scansFromBeforeASlowRawReadDoNotOverruleIt() throws {
        let world = World(Machine([.light: .hub]))
        try world.take([.fault(.light, .hanging), .claim(.desktop, .light), .wait(6), .set(.light, to: 40)])
        try world.take([.heal(.light), .wait(3)])
        #expect(world.value(of: .sensor(.lightLevel)).asDouble == 40)
    }

    @Test(arguments: Build.allCases, [4.0, 9, 60])
    func oldSamplesAfterAStallTurnNothing(build: Build, seconds: Double) throws {
        let world = try World([.lid: build], [.stall(seconds, visiting: .leftUp)])
        for _ in 0..<50 {
            try world.take(.wait(0.05))
            #expect(world.orientation == "normal")
        }
    }

    @Test(arguments: [Fault.errors, .hanging, .mute], [[], [Step.sleep(5, wakingIn: .typing)]])
    func aSensorThatFailsWhileNearIsNotNearForEver(fault: Fault, interruption: [Step]) throws {
        let world = try World([.proximity: .quiet], [.set(.proximity, to: 250), .wait(1)])
        #expect(world.value(of: .sensor(.isNear)).asBool == true)
        try world.take([.fault(.proximity, fault)] + interruption + [.wait(13)])
        #expect(world.value(of: .sensor(.isNear)).asBool == false)
        try world.take([.heal(.proximity), .wait(6)])
        #expect(world.value(of: .sensor(.isNear)).asBool == true)
    }
}

struct CallScenarios {
    @Test func nearEndsSoonAfterTheLastRelease() throws {
        let world = try World([.proximity: .quiet], [.set(.proximity, to: 250), .wait(1)])
        try world.take([.release(.desktop, .proximity), .wait(3)])
        #expect(world.value(of: .sensor(.isNear)).asBool == false)
    }

    @Test(arguments: [0.002, 1.2])
    func lockCallsTakeEffectOnceEachInTheOrderSent(polkitTime: Double) throws {
        let turn = LockChange.rotate(.clockwise)
        let world = try World([.lid: .noisy], [.polkitTakes(polkitTime)])
        try world.take([.lock(.app, .lock(nil)), .lock(.desktop, .unlock), .wait(6)])
        #expect(world.isLocked == false)
        try world.take([.lock(.app, .toggle(nil)), .lock(.desktop, turn), .lock(.app, turn), .wait(6)])
        #expect(world.isLocked == true && world.orientation == "bottom-up")
    }

    @Test(arguments: [0.0, 3])
    func aLockEndsWithItsSessionEvenIfPolkitIsStillThinking(pause: Double) throws {
        let steps: [Step] = [
            .polkitTakes(1), .lock(.app, .lock(in: .leftUp)), .wait(pause), .logOut, .wait(6),
        ]
        let world = try World([.lid: .noisy], steps)
        #expect(world.isLocked == false && world.orientation == "normal")
    }

    @Test func aUsersClaimsPauseWhileAnotherIsInFront() throws {
        let world = try World([.light: .quiet], [.switchTo(.guest), .set(.light, to: 40), .wait(10)])
        #expect(world.method(of: .light) == nil)
        #expect(world.value(of: .sensor(.lightLevel)).asDouble == 200)
        try world.take([.switchTo(.owner), .wait(2)])
        #expect(world.value(of: .sensor(.lightLevel)).asDouble == 40)
    }

    @Test func aClaimantThatReturnsIsToldOfAReadingThatWentMeanwhile() throws {
        let world = try World(
            [.lid: .noisy], [.switchTo(.guest), .unplug(.lid), .wait(1), .switchTo(.owner), .wait(2)])
        #expect(world.orientation == "undefined")
    }

    @Test func theAppThatRestrictedLastWinsUntilItEnds() throws {
        let steps: [Step] = [
            .restrict(.desktop, to: .leftUp), .wait(1), .restrict(.app, to: .rightUp), .wait(1),
        ]
        let world = try World([.lid: .noisy], steps)
        #expect(world.orientation == "right-up")
        try world.take([.quit(.app), .wait(1)])
        #expect(world.orientation == "left-up")
    }

    @Test(arguments: [Program.app, .tabletSwitch])
    func attitudePausesWhileAnotherUserIsInFront(program: Program) throws {
        let world = try World([.lid: .noisy], [.claim(program, .attitude), .wait(1), .switchTo(.guest)])
        try world.take([.move(.leftUp, seconds: 1), .wait(5)])
        #expect(world.attitude(for: program)?.roll == 0)
        try world.take([.switchTo(.owner), .wait(1)])
        #expect(abs(try #require(world.attitude(for: program)).roll - 83) <= 1)
    }

    @Test(arguments: [Build.noisy, .quiet, .streaming])
    func attitudeFollowsAMovementWithinATenthOfASecond(build: Build) throws {
        let world = try World(
            [.lid: build], [.move(.upright, seconds: 1), .claim(.app, .attitude), .wait(30)])
        try world.take([.move(.leftUp, seconds: 0.001), .wait(build == .streaming ? 0.15 : 0.1)])
        #expect(abs(try #require(world.attitude(for: .app)).roll - 83) <= 1)
    }

    @Test func aReleaseWhilePolkitThinksWins() throws {
        let steps: [Step] = [
            .polkitTakes(1), .claim(.app, .compass), .wait(0.5), .release(.app, .compass), .wait(5),
        ]
        #expect(try World([.compass: .quiet], steps).method(of: .compass) == nil)
    }
}
