import Testing

@testable import UprightTools

struct ProgramTests {
    @Test(arguments: ["exec sleep 600", "exec sleep 600 >/dev/null 2>&1"])
    func aProgramThatHangsIsKilled(script: String) {
        #expect(throws: CommandError.failed("sh hung, and was killed.")) {
            try Program.run(["sh", "-c", script], timeout: 0.2)
        }
    }

    @Test func warningsAreNoPartOfTheAnswer() throws {
        #expect(try Program.run(["sh", "-c", "yes warning | head -n 20000 >&2; echo answer"]) == "answer\n")
    }
}
