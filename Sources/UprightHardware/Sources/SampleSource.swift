/// Where samples come from. A source lives on its worker's thread, and may block it.
protocol SampleSource<Value>: AnyObject {
    associatedtype Value: Measurement

    /// The present value, or nil if the device has given none yet.
    func read(at time: Double) throws(ReadFailure) -> Value?

    /// What to wait for, if the device tells of changes and the last read found none.
    var silence: Silence? { get }
}

extension SampleSource {
    var silence: Silence? { nil }
}

/// A source has nothing new until its descriptor is readable.
struct Silence {
    let descriptor: Int32
    /// When it wants to be read regardless.
    var until: Double = .infinity
}
