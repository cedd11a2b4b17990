import OrientationCore
import Testing
import UprightClient
import UprightProtocol

@testable import UprightTools

/// The borders of doctor's judgements. Tests/Integration plants each fault in a whole machine.
@Suite struct DoctorTests {
    private func evidence(_ change: (inout SensorReport) -> Void = { _ in }) -> Evidence {
        var sensor = SensorReport(kind: .accelerometer, id: "chip", name: "chip", sysPath: "/sys/iio:device0")
        sensor.usage = .inUse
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
        ("ubuntu:GNOME", "wayland", DesktopFamily.gnome), ("gnome-xorg", "x11", .gnomeOnX11),
        ("weston", "wayland", .weston), ("Budgie:GNOME", "wayland", .driven),
        ("Phosh:GNOME", "wayland", .selfRotating), ("KDE", "wayland", .plasma), ("KDE", "x11", .driven),
        ("plasmawayland", "", .plasma), ("sway", "wayland", .driven), ("", "tty", .unknown),
    ])
    func aDesktopIsKnownByItsNames(names: String, type: String, family: DesktopFamily) {
        let variables = ["XDG_CURRENT_DESKTOP": names, "XDG_SESSION_TYPE": type]
        #expect(DesktopFamily(DesktopSession { variables[$0] }) == family)
    }

    @Test(arguments: [
        (DesktopFamily.gnome, Evidence.TabletSwitch.absent, true, false, LaptopCause?.none),
        (.gnome, .absent, true, true, .pointer), (.gnome, .on, true, true, nil),
        (.gnome, .on, false, false, .noTouchScreen), (.gnome, .off, true, false, .switchOff),
        (.gnome, .unreadable, true, true, nil), (.plasma, .on, false, true, nil),
        (.plasma, .absent, false, false, .noTouchScreen), (.plasma, .absent, true, true, .pointer),
        (.driven, .off, true, true, nil), (.selfRotating, .absent, true, true, nil),
        (.unknown, .absent, false, true, nil), (.gnomeOnX11, .off, true, true, nil),
        (.gnomeOnX11, .absent, true, true, nil), (.gnomeOnX11, .on, false, false, .noTouchScreen),
    ])
    func eachDesktopHasItsRuleForTabletMode(
        desktop: DesktopFamily, tabletSwitch: Evidence.TabletSwitch, hasTouch: Bool, hasPointer: Bool,
        cause: LaptopCause?
    ) {
        var evidence = evidence()
        evidence.desktop = desktop
        evidence.tabletSwitch = tabletSwitch
        evidence.inputs = InputDevices(hasTouchScreen: hasTouch, pointers: hasPointer ? ["mouse"] : [])
        #expect(evidence.laptopCause == cause)
    }

    @Test(arguments: [(Compositor.Name.cage, DesktopFamily.driven), (.weston, .weston)])
    func aDesktopWithoutANameIsKnownByItsCompositor(compositor: Compositor.Name, family: DesktopFamily) {
        #expect(DesktopFamily(DesktopSession { _ in nil }, compositor: compositor) == family)
    }

    @Test(arguments: [("kwin_wayland", Finding.Verdict.ok), ("kded5", .warning)])
    func onlyKWinsClaimShowsThatKDERotatesALaptop(claimant: String, verdict: Finding.Verdict) {
        var evidence = evidence()
        evidence.desktop = .plasma
        evidence.inputs = InputDevices(hasTouchScreen: true, pointers: ["touchpad"])
        evidence.claimants = [ClientProcess(busName: ":1.1", processID: 1, processName: claimant)]
        evidence.state.rotation = RotationProperties([:])
        evidence.state.rotation?.isFollowed = true
        #expect(Check.tabletMode.judge(evidence).map(\.verdict) == [verdict])
    }

    @Test(arguments: [
        ("Run 'sudo a b' now.", ["Run", "'sudo a b'", "now."]),
        ("'a much longer one'.", ["'a much longer one'."]),
        ("It's the lid's own", ["It's the", "lid's own"]),
        ("'never closed at all", ["'never", "closed at", "all"]),
    ])
    func aCommandIsNotBrokenAcrossLines(text: String, lines: [String]) {
        #expect(text.wrapped(to: 10) == lines)
    }

    @Test(arguments: [12.0...800.0, 0...1, 0...12] as [ClosedRange<Double>])
    func noThresholdIsGuessedFromOneRange(raw: ClosedRange<Double>) {
        var evidence = evidence { sensor in
            sensor.kind = .proximity
            sensor.usage = .ignored
            sensor.lacksThreshold = true
        }
        evidence.ambient = AmbientWatch(rawProximity: raw)
        #expect(Check.proximity.judge(evidence).map { $0.advice?.contains("Threshold=VALUE ") } == [true])
    }

    @Test(arguments: [
        ([SensorReport.Usage.inUse, .spare], [Finding.Code]()), ([.ignored, .inUse], []),
        ([.spare, .inUse], [.spareInUse]),
    ])
    func aSpareIsNamedIfItOutranksTheOneInUse(roles: [SensorReport.Usage], codes: [Finding.Code]) {
        let sensors = roles.flatMap { role in evidence { $0.usage = role }.sensors }
        #expect(Check.sensor.judge(Evidence(sensors: sensors)).compactMap(\.code) == codes)
    }

    /// The daemon either runs no sensor for such a user, or withholds the reading and the time of its last change.
    @Test(arguments: [(false, Double?.none), (true, 0), (true, nil)])
    func aPrivateReadingIsNotCalledDead(isRunning: Bool, age: Double?) {
        var evidence = evidence { sensor in
            sensor.kind = .light
            sensor.activity.isRunning = isRunning
            sensor.activity.sampleAge = age
        }
        evidence.ambient = AmbientWatch()
        evidence.isAtScreen = false
        #expect(Check.light.judge(evidence).map(\.verdict) == [.skipped])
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
