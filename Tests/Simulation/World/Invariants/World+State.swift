import OrientationCore
import UprightEngine
import UprightModel

/// The invariants that hold whenever the daemon waits.
extension World {
    /// The time that a call may take: polkit's three times 1.2 s, its turn among the locks, and a first reading.
    private static let replyTime: Duration = .seconds(12)
    /// The time to notice that a sensor has failed, or that the machine stands open for typing.
    private static let noticeTime: Duration = .seconds(6)
    /// The time to follow a change, with a sound sensor and with one of whose two witnesses has failed.
    private static let followingTimes: (sound: Duration, impaired: Duration) = (.seconds(4), .seconds(12))
    /// The time for a sensor that has been mended to be trusted again.
    private static let recoveryTime: Duration = .seconds(20)

    func checkInvariants() throws(Violation) {
        if let entry = calls.open.first, now - max(entry.time, upheavalTime) > Self.replyTime {
            throw Violation(.replies, "\(entry.call.request) got no reply", at: now)
        }
        try checkLock()
        // These change slowly, and take most of the simulation's time.
        guard now >= nextSlowCheck else { return }
        nextSlowCheck = now + .milliseconds(250)
        try checkRest()
        try checkRestrictions()
        try checkKeyboard()
        for connection in connections where !connection.granted.isEmpty && !isAsleep {
            try checkTruth(for: connection)
        }
    }

    /// For how long a program has been sent a subject's changes without a break. Not above zero if it is not.
    func listeningTime(of connection: Connection, to subject: Subject) -> Duration {
        guard let start = connection.granted[subject], mayRead(connection) else { return .zero }
        return now - max(start, upheavalTime)
    }

    var isRestricted: Bool { connections.contains(where: \.hasRestricted) }

    private var isLockPending: Bool { calls.open.contains { $0.call.lockChange != nil } }

    var isFreeToTurn: Bool { !isRestricted && !isLockPending && locks[sessions[front]] == nil }

    private func checkLock() throws(Violation) {
        guard !isLockPending else { return }
        locks.settle()
        let isLocked = locks[sessions[front]] != nil
        guard value(of: .rotation(.isLocked)) != .bool(isLocked) else { return }
        throw Violation(.lock, "Locked is \(!isLocked)", at: now)
    }

    private func checkRest() throws(Violation) {
        for reader in readers where reader.chip.method != nil && !reader.isHung {
            let subjects: [Subject] =
                switch reader.chip.part {
                case .lid: [.accelerometer, .rotation, .attitude, .hinge]
                case .base, .hinge: [.hinge]
                case .light, .proximity, .compass: [Subject(reader.chip.part.kind)]
                }
            let isClaimed = connections.contains {
                mayRead($0) && subjects.contains(where: $0.wanted.contains)
            }
            guard isAsleep || !isClaimed && !(reader.chip.part == .lid && isLockPending) else { continue }
            throw Violation(.rest, "the \(reader.chip.part) sensor is open without a claim", at: now)
        }
    }

    private func checkKeyboard() throws(Violation) {
        let chips = machine.hingeParts.compactMap(chip)
        let watcher = connections[Program.tabletSwitch.rawValue]
        let watchedSince = now - listeningTime(of: watcher, to: .hinge)
        let isTablet = watcher[.hinge(.isTabletMode)] == .bool(true) && watcher.granted[.hinge] != nil
        if keyboard.wasTablet, !isTablet { try checkExit(with: chips, watchedSince: watchedSince) }
        keyboard.update(
            chips, in: scene, watchedSince: watchedSince, isTablet: isTablet, seesLid: machine.hasLogind,
            at: now)
        let since = chips.map(\.changeTime).reduce(max(scene.restingSince, upheavalTime), max)
        let isImpaired = chips.contains { $0.fault != nil && hasSoundWitness($0) }
        let limit = isImpaired ? Self.followingTimes.impaired : Self.noticeTime
        let isMisled = chips.contains { $0.fault == .staleFiles && !hasSoundWitness($0) }
        guard isTablet, scene.stance == .typing, now - since > limit, !keyboard.excuses(chips), !isMisled
        else { return }
        throw Violation(.keyboard, "tablet mode while the machine stands open for typing", at: now)
    }

    /// Tablet mode has just ended, and shaking must not be the reason. A sleep always ends it.
    private func checkExit(with chips: [Chip], watchedSince: Instant) throws(Violation) {
        guard !isAsleep, let shaking = scene.shaking, now > shaking.lowerBound, scene.stance.pose.hinge > 180,
            now - max(scene.arrivalTime, watchedSince) > .seconds(2),
            chips.allSatisfy({ $0.fault == nil && $0.isPlugged && now - $0.changeTime > Self.recoveryTime })
        else { return }
        throw Violation(.shaking, "tablet mode ended on a folded machine with sound sensors", at: now)
    }

    private func checkTruth(for connection: Connection) throws(Violation) {
        func expect(_ isTrue: Bool, _ property: Property) throws(Violation) {
            guard !isTrue else { return }
            throw Violation(
                .truth, "the \(connection.program) has \(property.name) \(connection[property])", at: now)
        }
        if hasSettled(.lid, for: connection, .accelerometer), !isRestricted, !isLockPending,
            let truth = locks[sessions[front]].map(\.orientation) ?? scene.stance.orientation
        {
            try expect(connection.orientation == truth, .sensor(.orientation))
        }
        if hasSettled(.lid, for: connection, .attitude), isInFront(connection.program) {
            try checkAttitude(for: connection)
        }
        if hasSettled(.light, for: connection, .light, slack: .seconds(8)), let truth = scene.levels[.light] {
            let level = connection.heard[.sensor(.lightLevel)]?.asDouble ?? .nan
            try expect(abs(level - truth) <= 0.15 * truth + 1, .sensor(.lightLevel))
        }
        if hasSettled(.compass, for: connection, .compass) {
            try expect(connection[.sensor(.heading)].asDouble == scene.levels[.compass], .sensor(.heading))
        }
        let isNear = connection[.sensor(.isNear)] == .bool(true)
        if hasSettled(.proximity, for: connection, .proximity) {
            try expect(isNear == (scene.levels[.proximity] != 0), .sensor(.isNear))
        } else if let chip = chip(.proximity), !hasSoundWitness(chip),
            min(now - chip.changeTime, listeningTime(of: connection, to: .proximity)) > Self.recoveryTime
        {
            // A sensor that has failed must not keep a phone's screen black.
            try expect(!isNear, .sensor(.isNear))
        }
        let parts = machine.hingeParts
        // A half that rested while the other gave nonsense is in doubt until it moves.
        let doubtTime = parts.compactMap(chip).map(\.changeTime).reduce(
            machine.hasLogind ? .distantPast : upheavalTime, max)
        if scene.stance == .tent, !parts.isEmpty, keyboard.mayFold, scene.startTime > doubtTime,
            parts.allSatisfy({ hasSettled($0, for: connection, .hinge) })
        {
            try expect(connection[.hinge(.isTabletMode)] == .bool(true), .hinge(.isTabletMode))
        }
    }

    /// Whether a program has had time to learn what this part measures.
    private func hasSettled(
        _ part: Part, for connection: Connection, _ subject: Subject, slack: Duration = .zero
    )
        -> Bool
    {
        guard connection.granted[subject] != nil, let chip = chip(part), hasSoundWitness(chip) else {
            return false
        }
        let time = (chip.fault == nil ? Self.followingTimes.sound : Self.followingTimes.impaired) + slack
        return min(now - scene.steadySince(for: part), listeningTime(of: connection, to: subject)) > time
            && now - chip.changeTime > Self.recoveryTime
    }

    /// Whether a chip's buffer or its raw files tell the truth, and it can be known which.
    func hasSoundWitness(_ chip: Chip) -> Bool {
        switch chip.fault {
        case _ where !chip.isPlugged: false
        case nil: true
        case .silentBuffer, .nonsenseBuffer: chip.build != .dsp
        case .staleFiles:
            // At rest, stale files and a buffer that missed a turn look alike. The next movement tells them apart.
            !chip.hasBufferFailed
                && scene.startTime - max(chip.changeTime, chip.openingTime)
                    > .seconds(chip.method == .buffer ? 8 : 70)
                && scene.startTime > upheavalTime
        default: false
        }
    }
}
