import UprightModel

/// Who has claimed what, and how far each has got.
///
///     granted ──► waiting ── the first reading, or the timeout ──► listening
///                    ▲────── its user is back ─── paused ◄── another user is in front, from either
struct Claims: Sendable {
    /// A claimant that has yet to be sent the current values.
    struct Newcomer {
        let client: String
        let subject: Subject
        /// Whether it was sent values before a pause, which may no longer hold.
        let isReturning: Bool
    }

    private enum Stage: Equatable {
        case waiting(until: Instant)
        case listening
        case paused
    }

    private struct Claim {
        let client: String
        let subject: Subject
        /// The session that was in front when it was last asked for.
        var session: Session
        var stage: Stage
        var hasListened: Bool = false

        var isActive: Bool { stage != .paused }
    }

    /// Oldest first.
    private var all: [Claim] = []

    /// Whether the subject is to be read.
    func isActive(_ subject: Subject) -> Bool { all.contains { $0.subject == subject && $0.isActive } }

    func isActive(_ role: Role) -> Bool { all.contains { $0.subject.role == role && $0.isActive } }

    func hasActiveClaimant(of subject: Subject, where isWanted: (String) -> Bool) -> Bool {
        all.contains { $0.subject == subject && $0.isActive && isWanted($0.client) }
    }

    func isWaiting(_ subject: Subject, of client: String) -> Bool {
        guard let index = index(of: subject, client), case .waiting = all[index].stage else { return false }
        return true
    }

    func holders(of subject: Subject) -> [String] {
        all.filter { $0.subject == subject }.map(\.client).sorted()
    }

    /// Those who are sent each change.
    func listeners(of subject: Subject) -> [String] {
        all.filter { $0.subject == subject && $0.stage == .listening }.map(\.client)
    }

    var nextDeadline: Instant {
        all.reduce(.never) { earliest, claim in
            if case .waiting(let deadline) = claim.stage { min(earliest, deadline) } else { earliest }
        }
    }

    /// Returns whether the claim is new.
    mutating func grant(_ subject: Subject, to client: String, in session: Session, at now: Instant) -> Bool {
        if let index = index(of: subject, client) {
            all[index].session = session
            return false
        }
        all.append(Claim(client: client, subject: subject, session: session, stage: Self.waiting(from: now)))
        return true
    }

    /// Returns whether the client held such a claim.
    mutating func release(_ subject: Subject, of client: String) -> Bool {
        index(of: subject, client).map { all.remove(at: $0) } != nil
    }

    /// Pauses the claims for which the condition holds, and resumes the rest.
    mutating func pause(at now: Instant, where isPaused: (_ client: String, Subject, Session) -> Bool) {
        for index in all.indices {
            let claim = all[index]
            guard isPaused(claim.client, claim.subject, claim.session) == claim.isActive else { continue }
            all[index].stage = claim.isActive ? .paused : Self.waiting(from: now)
        }
    }

    /// Ends the wait of those whose subject is ready, or whose time is up.
    mutating func takeNewcomers(at now: Instant, where isReady: (Subject) -> Bool) -> [Newcomer] {
        var newcomers: [Newcomer] = []
        for index in all.indices {
            guard case .waiting(let deadline) = all[index].stage,
                now >= deadline || isReady(all[index].subject)
            else { continue }
            let claim = all[index]
            newcomers.append(
                Newcomer(client: claim.client, subject: claim.subject, isReturning: claim.hasListened))
            all[index].stage = .listening
            all[index].hasListened = true
        }
        return newcomers
    }

    private static func waiting(from now: Instant) -> Stage {
        .waiting(until: now + Engine.firstReadingTimeout)
    }

    private func index(of subject: Subject, _ client: String) -> Int? {
        all.firstIndex { $0.subject == subject && $0.client == client }
    }
}
