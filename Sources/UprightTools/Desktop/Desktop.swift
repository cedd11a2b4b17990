import FoundationEssentials
import OrientationCore
import UprightLinux
import UprightText

/// What is to change about one output. Nil leaves that as it is.
struct DisplayChange: Equatable {
    var name: String
    var orientation: SensorOrientation?
    /// Only its origin counts.
    var position: Rect?
    /// Only wlr output management heeds this.
    var isOn: Bool?
}

/// A display server, driven through its own protocol. Each call waits for the answer.
protocol Desktop: AnyObject {
    func displays() throws(DesktopError) -> [Display]
    /// The outputs are those of the latest `displays()`.
    func apply(_ changes: [DisplayChange]) throws(DesktopError)
    /// Has the touch screens and pens that lie on the panels follow them.
    ///
    /// - Parameter devices: Those that udev knows.
    func map(_ devices: [TouchDevice], to panels: [Display], among displays: [Display]) throws(DesktopError)
    /// Connects to what tells of changes to outputs and input devices. Nil stands for a source that is not there.
    func eventSources(on loop: EventLoop, onChange: @escaping () -> Void) -> [(any EventSource)?]
}

/// Calls a handler when something may have changed, and when it closes.
protocol EventSource: AnyObject {
    var isOpen: Bool { get }
}

/// Why a desktop did not do what was asked.
enum DesktopError: Error, Equatable, CustomStringConvertible {
    /// It is not there, or no longer.
    case unreachable(desktop: String, cause: String)
    /// It is busy or frozen, and may well answer the next time.
    case timedOut(desktop: String)
    /// The text is a sentence that names the cause.
    case failed(String)

    /// Seconds that a desktop has for an answer. Setting a mode can take two.
    static let timeout: Double = 5

    var description: String {
        switch self {
        case .unreachable(let desktop, let cause): "cannot reach \(desktop): \(cause)."
        case .timedOut(let desktop): "\(desktop) does not answer."
        case .failed(let message): message
        }
    }
}

extension CommandError {
    init(_ error: DesktopError) {
        self = .failed(error.description)
    }
}

extension Decodable {
    /// Reads a desktop's answer in JSON.
    init(reply: [UInt8], of desktop: String) throws(DesktopError) {
        let decoder = JSONDecoder()
        decoder.keyDecodingStrategy = .convertFromSnakeCase
        guard let answer = try? decoder.decode(Self.self, from: Data(reply)) else {
            let text = String(decoding: reply, as: UTF8.self)
            throw .failed("\(desktop)'s answer is not understood: \(text.quoted).")
        }
        self = answer
    }
}
