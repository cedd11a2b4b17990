/// A received method call whose arguments have the declared types. It may be answered later.
package struct Call {
    /// The caller's unique name.
    package let sender: String
    package let member: String

    let message: Message
    weak var connection: Connection?

    /// The most bytes in a string. Comparing one can take a time that grows with the square of its length.
    package static let stringLimit: Int = 256

    /// The arguments, unless a list or a string among them is too long. Handling a huge one would stall the bus.
    package func arguments(withArraysOfAtMost limit: Int = 0) throws(BusError) -> [Value] {
        do {
            return try message.arguments(
                within: DecodingLimits(arrayLength: limit, stringBytes: Self.stringLimit))
        } catch {
            let rule =
                switch error {
                case .array: "a list of \(limit) at most"
                case .string: "no text that is longer than \(Self.stringLimit) bytes"
                }
            throw BusError(.invalidArguments, "\(member) takes \(rule).")
        }
    }

    /// Whether the caller will wait while polkit asks for a password.
    package var allowsInteraction: Bool { message.allowsInteraction }

    package func reply(_ values: [Value] = []) {
        connection?.answer(message, .success(values))
    }

    package func fail(_ error: BusError) {
        connection?.answer(message, .failure(error))
    }
}

/// An object with one interface of its own, besides the standard ones.
package protocol BusObject: AnyObject {
    var path: String { get }
    var interface: Interface { get }

    /// Answers `Get` for one of `interface.properties`, now or later.
    func getProperty(at index: Int, for call: Call)

    /// Answers `GetAll`, now or later.
    func getAllProperties(for call: Call)

    /// Takes a call of one of the interface's methods, and answers it or throws.
    func handle(_ call: Call) throws(BusError)
}
