import Observation
import Synchronization

/// Says whether something that `read` touched has changed since.
final class Tracker: Sendable {
    private let flag: Atomic<Bool> = Atomic(false)

    @MainActor
    init(_ read: () -> Void) {
        withObservationTracking(read) { [self] in flag.store(true, ordering: .relaxed) }
    }

    var hasFired: Bool { flag.load(ordering: .relaxed) }
}

/// Lets the main actor run until the condition holds, and says whether it came to.
@MainActor
func eventually(_ condition: () -> Bool) async throws -> Bool {
    let deadline = ContinuousClock.now + .seconds(30)
    while !condition(), ContinuousClock.now < deadline { try await Task.sleep(for: .milliseconds(2)) }
    return condition()
}
