//! The routine `may_take(n)`, for a subtraction set such as the primes.

use grundy::blueprint::NamedSet;

use super::routine::{Returns, Routine};

/// For each set that has a name, the body of a routine that says whether it holds a positive `n`.
const TESTS: [(&str, &str); 6] = [
    (
        "squares",
        "
let root = n
while root * root > n:
    root = (root + n / root) / 2
return root * root == n",
    ),
    (
        "cubes",
        "
let root = 1
while root * root * root < n:
    root += 1
return root * root * root == n",
    ),
    (
        "primes",
        "
let divisor = 2
while divisor * divisor <= n && n % divisor != 0:
    divisor += 1
return n > 1 && divisor * divisor > n",
    ),
    (
        "primepowers",
        "
let divisor = 2
while divisor * divisor <= n && n % divisor != 0:
    divisor += 1
if divisor * divisor > n:
    return n > 1
while n % divisor == 0:
    n /= divisor
return n == 1",
    ),
    (
        "fibonacci",
        "
let previous = 1
let current = 1
while current < n:
    current += previous
    previous = current - previous
return current == n",
    ),
    (
        "factorials",
        "
let factor = 1
let factorial = 1
while factorial < n:
    factor += 1
    factorial *= factor
return factorial == n",
    ),
];

/// `may_take`, after the routines that it calls. `None` if a set has no test here.
pub(super) fn routines(takes: NamedSet) -> Option<Vec<Routine>> {
    let truth = |name: &str, body: &str| Routine {
        returns: Returns::Truth,
        ..Routine::plain(name, body)
    };
    let mut routines = Vec::new();
    for set in takes.basic_names() {
        let (_, body) = TESTS.iter().find(|(name, _)| *name == set)?;
        routines.push(truth(&format!("is_among_{set}"), body));
    }
    if let ([only], None) = (&mut routines[..], takes.outside_from()) {
        only.name = "may_take".to_owned();
        return Some(routines);
    }
    let calls = routines.iter().map(|each| format!("{}(n)", each.name));
    let is_member = calls.collect::<Vec<_>>().join(" || ");
    let body = match takes.outside_from() {
        Some(first) => format!("if {is_member}:\n    return false\nreturn n >= {first}"),
        None => format!("return {is_member}"),
    };
    routines.push(truth("may_take", &body));
    Some(routines)
}
