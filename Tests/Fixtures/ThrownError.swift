/// The error of that type that `body` throws, or nil. Swift 6.0's `#expect(throws:)` does not return it.
package func thrownError<Failure: Error>(_: Failure.Type, by body: () throws -> some Any) -> Failure? {
    do {
        _ = try body()
        return nil
    } catch {
        return error as? Failure
    }
}
