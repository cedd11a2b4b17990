import OrientationCore
import Testing
import UprightDBus
import UprightFixtures
import UprightProtocol

/// The opening tags that define an interface, whatever the layout and comments around them.
private func definition(in xml: String) -> [String] {
    xml.split(separator: "<").filter { !$0.hasPrefix("/") }.map {
        $0.prefix { $0 != ">" }.split { $0.isWhitespace || $0 == "/" }
    }
    .filter { ["interface", "method", "signal", "arg", "property"].contains($0.first) }
    .map { $0.joined(separator: " ") }
}

@Test(arguments: Service.allCases.flatMap(\.objects).map(\.interface))
func theCodeAndThePublishedXMLAgree(interface: Interface) throws {
    let published = try Repository.lines(of: "dbus/\(interface.name).xml").joined(separator: "\n")
    #expect(definition(in: published).count > 1)
    #expect(definition(in: published) == definition(in: interface.xml))
}

@Test(arguments: PolkitAction.allCases)
func everyActionIsInThePolkitPolicy(action: PolkitAction) throws {
    #expect(
        try Repository.lines(of: "dbus/org.upright.policy").contains("  <action id=\"\(action.rawValue)\">"))
}

@Test func aReportSurvivesTheBus() {
    var report = SensorReport(kind: .accelerometer, id: "a@b", name: "a", sysPath: "/sys/a")
    #expect(SensorReport(report.value) == report)
    (report.location, report.usage, report.usageReason) = ("base", .ignored, "why")
    (report.method, report.methodReason, report.problems) = (.buffer, "because", ["one"])
    report.mounting = .init(
        matrix: .identity, matrixOrigin: .udev, tiltSign: .negative, tiltSignOrigin: .default)
    (report.activity.isRunning, report.activity.sampleAge, report.activity.unchangedFor) = (true, 1, 2)
    (report.activity.gravity, report.activity.failedReads, report.activity.lastError) = (9.8, 3, "bad")
    #expect(SensorReport(report.value) == report)
}

@Test func aStatusSurvivesTheBus() {
    var status = DaemonStatus()
    (status.configurationPath, status.configurationProblems, status.panel) = ("/a", ["b"], .portrait)
    status.claims = [.accelerometer: [":1.2"], .light: [], .proximity: [], .compass: []]
    status.lockUser = 1000
    #expect(DaemonStatus(status.value) == status)
}
