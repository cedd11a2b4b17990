import Testing

@testable import UprightService

@Test func aClaimantListensOnceItHasBeenWelcomed() {
    var claims = Claims()
    claims.apply(":1.1")
    #expect(claims.isEmpty)
    let outcomes = [claims.grant(":1.1"), Array(claims.listeners).isEmpty, claims.welcome() == [":1.1"]]
    #expect(outcomes == [true, true, true])
    #expect(Array(claims.listeners) == [":1.1"])
}

@Test func aRepeatedClaimIsNotWelcomedOrCountedTwice() {
    var claims = Claims()
    var welcomes: [Bool] = []
    for _ in 0..<2 {
        claims.apply(":1.1")
        welcomes.append(claims.grant(":1.1") && claims.welcome() == [":1.1"])
    }
    let releases = [claims.release(":1.1"), claims.release(":1.1")]
    #expect(welcomes == [true, false])
    #expect(releases == [true, false])
}

@Test func aReleaseWhilePolkitThinksWins() {
    var claims = Claims()
    claims.apply(":1.1")
    _ = claims.release(":1.1")
    let isHeld = claims.grant(":1.1")
    #expect(!isHeld && claims.isEmpty)
}
