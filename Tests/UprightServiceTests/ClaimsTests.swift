import Testing

@testable import UprightService

@Test func aClaimantListensOnceItHasTheInitialValues() {
    var claims = Claims()
    claims.begin(":1.1")
    #expect(claims.isEmpty)
    let outcomes = [
        claims.grant(":1.1"), Array(claims.listeners).isEmpty, claims.takeNewcomers() == [":1.1"],
    ]
    #expect(outcomes == [true, true, true])
    #expect(Array(claims.listeners) == [":1.1"])
}

@Test func aRepeatedClaimCountsOnce() {
    var claims = Claims()
    var welcomes: [Bool] = []
    for _ in 0..<2 {
        claims.begin(":1.1")
        welcomes.append(claims.grant(":1.1") && claims.takeNewcomers() == [":1.1"])
    }
    let releases = [claims.release(":1.1"), claims.release(":1.1")]
    #expect(welcomes == [true, false])
    #expect(releases == [true, false])
}

@Test func aReleaseWhilePolkitThinksWins() {
    var claims = Claims()
    claims.begin(":1.1")
    _ = claims.release(":1.1")
    let isHeld = claims.grant(":1.1")
    #expect(!isHeld && claims.isEmpty)
}
