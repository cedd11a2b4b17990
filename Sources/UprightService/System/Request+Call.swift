import OrientationCore
import UprightDBus
import UprightEngine
import UprightModel
import UprightProtocol
import UprightText

/// Reads a call's method and arguments.
extension Request {
    private typealias Words = [(word: String, list: OrientationList)]

    /// There are four orientations, but a list may repeat them.
    private static let namesLimit: Int = 64
    private static let singleWords: Words = OrientationList.words.filter { $0.list.names.count == 1 }

    init(_ call: Call, to endpoint: Endpoint, activities: () -> [SensorKey: Activity]) throws(BusError) {
        if endpoint == Rotation.endpoint, let method = Rotation.Method(rawValue: call.member) {
            try self.init(method, try call.arguments(withArraysOfAtMost: Self.namesLimit))
        } else if let method = Diagnostics.Method(rawValue: call.member) {
            self.init(method, activities: activities)
        } else if let method = Hinge.Method(rawValue: call.member) {
            self = method == .claim ? .claim(.hinge) : .release(.hinge)
        } else if let kind = SensorKind.proxied.first(where: {
            [$0.claimMethod, $0.releaseMethod].contains(call.member)
        }) {
            self = call.member == kind.claimMethod ? .claim(Subject(kind)) : .release(Subject(kind))
        } else {
            throw BusError(.unknownMethod, "\(endpoint.interface) has no method \(call.member).")
        }
    }

    private init(_ method: Diagnostics.Method, activities: () -> [SensorKey: Activity]) {
        switch method {
        case .listSensors: self = .query(.listSensors(activities()))
        case .getStatus: self = .query(.getStatus)
        case .declareViewer: self = .declareViewer
        case .startSamples: self = .claim(.samples)
        case .stopSamples: self = .release(.samples)
        case .startHingeSamples: self = .claim(.hingeSamples)
        case .stopHingeSamples: self = .release(.hingeSamples)
        }
    }

    private init(_ method: Rotation.Method, _ arguments: [Value]) throws(BusError) {
        let cookie = arguments.first?.asUInt32 ?? 0
        let text = arguments.last?.asString ?? ""
        switch method {
        case .claim: self = .claim(.rotation)
        case .release: self = .release(.rotation)
        case .startAttitude: self = .claim(.attitude)
        case .stopAttitude: self = .release(.attitude)
        case .restrict: self = .control(.restrict(try Self.orientations(arguments[0]), reason: text))
        case .updateRestriction:
            self = .control(.updateRestriction(cookie: cookie, try Self.orientations(arguments[1])))
        case .unrestrict: self = .control(.unrestrict(cookie: cookie))
        case .listRestrictions: self = .query(.listRestrictions)
        case .lock: self = .control(.lock(.lock(nil)))
        case .lockTo: self = .control(.lock(.lock(try Self.word(text, among: Self.singleWords))))
        case .unlock: self = .control(.lock(.unlock))
        case .toggleLock:
            self = .control(.lock(.toggle(text.isEmpty ? nil : try Self.word(text, among: Self.singleWords))))
        case .rotate:
            self = .control(.lock(.rotate(try Self.choice(text, among: [.clockwise, .anticlockwise]))))
        case .reportScreen:
            self = .control(.reportScreen(try Self.choice(text, among: SensorOrientation.allCases)))
        }
    }

    private static func orientations(_ value: Value) throws(BusError) -> OrientationList {
        var list = OrientationList()
        for name in value.asStrings ?? [] { list.formUnion(try word(name, among: OrientationList.words)) }
        guard !list.isEmpty else {
            let valid = OrientationList.words.map(\.word).alternatives
            throw BusError(.invalidArguments, "Name at least one orientation: \(valid).")
        }
        return list
    }

    private static func word(_ name: String, among words: Words) throws(BusError) -> OrientationList {
        if let match = words.first(where: { $0.word == name }) { return match.list }
        let valid = words.map(\.word)
        let nearest = Spelling.correction(for: name, among: valid, synonyms: OrientationList.synonyms)
        throw BusError(
            .invalidArguments,
            "\(name.quoted) does not name a single orientation. Did you mean \(nearest)? Use \(valid.alternatives)."
        )
    }

    private static func choice<Choice: RawRepresentable<String>>(_ name: String, among choices: [Choice])
        throws(BusError) -> Choice
    {
        if let match = choices.first(where: { $0.rawValue == name }) { return match }
        throw BusError(.invalidArguments, "\(name.quoted) is not \(choices.map(\.rawValue).alternatives).")
    }
}
