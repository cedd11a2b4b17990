import UprightDBus
import UprightEngine
import UprightLinux

/// Puts the engine's questions to polkit.
enum Polkit {
    private static let authority: Endpoint = Endpoint(
        name: "org.freedesktop.PolicyKit1", path: "/org/freedesktop/PolicyKit1/Authority",
        interface: "org.freedesktop.PolicyKit1.Authority")
    /// Seconds enough to type a password.
    private static let promptTimeout: Double = 300

    static func ask(
        _ question: Question, prompts: Bool, on connection: Connection,
        completion: @escaping (Verdict) -> Void
    ) {
        let subject = Value.structure([
            .string("system-bus-name"), .dictionary([("name", .string(question.client))]),
        ])
        let arguments: [Value] = [
            subject, .string(question.action.rawValue), .array(of: "{ss}", []), .uint32(prompts ? 1 : 0),
            .string(""),
        ]
        var options = CallOptions(startsService: true)
        if prompts { options.timeout = promptTimeout }
        let deadline = Uptime.awake + options.timeout
        connection.call("CheckAuthorization", of: authority, arguments, options: options) { reply in
            switch reply {
            case .success(let values):
                completion(values.first?.asList?.first?.asBool == true ? .allowed : .refused)
            // The bus gives this error at once when the callee leaves.
            case .failure(let error) where error.name == .noReply && Uptime.awake < deadline:
                completion(.dropped(error.description))
            case .failure(let error):
                completion(.unavailable(error.description))
            }
        }
    }
}
