import OrientationCore
import Testing
import UprightProtocol

@testable import UprightTools

/// The borders of doctor's judgements. Tests/Integration plants each fault in a whole machine.
@Suite struct DoctorTests {
    private func evidence(_ change: (inout SensorReport) -> Void = { _ in }) -> Evidence {
        var sensor = SensorReport(kind: .accelerometer, id: "chip", name: "chip", sysPath: "/sys/iio:device0")
        sensor.role = .inUse
        change(&sensor)
        return Evidence(
            sensors: [sensor], daemon: .running(DaemonStatus()),
            watch: Evidence.Watch(seconds: 6, sawChange: false))
    }

    @Test(arguments: [
        (SensorReport.Method.polling, 5.0, Finding.Code.silent), (.polling, 0, .frozen),
        (.buffer, 9, .frozen),
        (.buffer, 60, .silent), (.events, 3600, .frozen),
    ])
    func silenceDependsOnHowASensorIsRead(method: SensorReport.Method, age: Double, code: Finding.Code) {
        let evidence = evidence { ($0.method, $0.activity.sampleAge) = (method, age) }
        #expect(Check.readings.judge(evidence).map(\.code) == [code])
    }

    @Test(arguments: [
        ("/sys/iio:device0", 8.5, Finding.Verdict.ok), ("/sys/iio:device0", 1, .fault),
        ("/sys/iio:device0", 20, .fault), ("/sys/input3/event3", 1000, .skipped),
    ])
    func onlyASensorWithAUnitHasAScale(path: String, gravity: Double, verdict: Finding.Verdict) {
        let evidence = evidence { ($0.sysPath, $0.activity.gravity) = (path, gravity) }
        #expect(Check.scale.judge(evidence).map(\.verdict) == [verdict])
    }

    @Test(arguments: [
        ("waybar", ["waybar"], true), ("uprightctl", ["uprightctl", "record", "a.csv"], true),
        ("uprightctl", ["uprightctl", "--session", "autorotate"], false), ("uprightctl", [], false),
        ("gnome-shell", ["gnome-shell"], false), ("iio-hyprland", ["iio-hyprland"], false),
    ])
    func onlyAKnownViewerIsDoubted(name: String, arguments: [String], isViewer: Bool) {
        let process = ClientProcess(busName: ":1.1", processID: 1, processName: name)
        #expect(Claimant(process: process, arguments: arguments).onlyWatches == isViewer)
    }

    @Test(arguments: [
        ([SensorReport.Usage.inUse, .spare], [Finding.Code]()), ([.ignored, .inUse], []),
        ([.spare, .inUse], [.spareInUse]),
    ])
    func aSpareIsNamedIfItOutranksTheOneInUse(roles: [SensorReport.Usage], codes: [Finding.Code]) {
        let sensors = roles.flatMap { role in evidence { $0.role = role }.sensors }
        #expect(Check.sensor.judge(Evidence(sensors: sensors)).compactMap(\.code) == codes)
    }

    @Test func aDaemonFromBeforeAnUpgradeIsAWarning() {
        var status = DaemonStatus()
        status.version = "0.0.1"
        let findings = Check.daemon.judge(Evidence(daemon: .running(status)))
        #expect(findings.map(\.code) == [.otherVersion])
        #expect(findings.map(\.verdict) == [.warning])
    }

    @Test(arguments: [
        ("al", "[removed]"), ("calibrate also", "calibrate also"), ("uid 5 (al).", "uid 5 ([removed])."),
        ("/home/bo.b/x.conf", "/home/[removed]/x.conf"), ("al-x", "[removed]"),
    ])
    func redactionTakesWholeWords(text: String, expected: String) {
        #expect(Redaction(secrets: ["al", "al-x", ""]).apply(to: text) == expected)
    }
}
