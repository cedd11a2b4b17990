/// Times how long one value has been proposed without a break.
struct Debouncer<Value: Equatable & Sendable>: Sendable {
    private(set) var value: Value?
    private(set) var duration: Double = 0

    mutating func propose(_ newest: Value?, after interval: Double) {
        duration = newest == value ? duration + interval : 0
        value = newest
    }
}
