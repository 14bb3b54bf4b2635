//! How a person begins and ends a mail: a greeting, a farewell, his name, and the ways to reach him.

use galloper_view::names::fold;
use galloper_view::parse::furniture;

/// Folded, as all words are here.
const FAREWELLS: &str = "cheers thanks thank thx ta regards rgds best wishes yours sincerely bye atb \
    gruß gruss gruße grusse grußen grussen danke lg vg mfg tschuss cordialement amicalement amities merci bientot \
    saludos saludo abrazo gracias saluti grazie ciao groeten groet groetjes bedankt mvg halsningar hilsen mvh \
    pozdrawiam abraco abracos obrigado obrigada cumprimentos спасибо уважением";
/// Words that go with those.
const WITH_THEM: &str = "all the kind kindest warm many very much you and again with faithfully truly \
    viele liebe beste schone mit freundlichen bien a un cordiali met vriendelijke med vanliga venlig um с";
const GREETINGS: &str = "hi hello hey dear hallo hoi hej hola bonjour salut buongiorno czesc привет";
const CONTACTS: &str = "tel telephone telefon telefono phone mob mobile mobil cell fax email mail web www t m e w";

fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').any(|own| own == word)
}

fn words(line: &str) -> Vec<&str> {
    line.split([' ', ',']).filter(|word| !fold(word).is_empty()).collect()
}

fn are_names(words: &[&str]) -> bool {
    words.len() <= 3
        && words.iter().all(|word| word.trim_start_matches(['-', '–', '~']).starts_with(char::is_uppercase))
}

/// Such as "Cheers, Ann" or "Sent from my iPhone".
pub(super) fn is_farewell(line: &str) -> bool {
    let words = words(line);
    let polite =
        words.iter().map(|word| fold(word)).take_while(|word| is_in(FAREWELLS, word) || is_in(WITH_THEM, word));
    let polite: Vec<String> = polite.collect();
    (polite.iter().any(|word| is_in(FAREWELLS, word)) && are_names(&words[polite.len()..]))
        || furniture::is_device_signature(line)
}

/// Whether a line could be somebody's name and nothing else.
pub(super) fn is_a_name(line: &str) -> bool {
    let words = words(line);
    let is_an_initial = words.last().is_some_and(|last| fold(last).chars().count() == 1);
    !words.is_empty()
        && are_names(&words)
        && (line.ends_with(char::is_alphabetic) || is_an_initial)
        && !line.contains(':')
}

/// Whether a line is only a word or two from one of these names.
pub(super) fn is_one_of(line: &str, names: &[&str]) -> bool {
    let is_known = |word: &&str| names.iter().flat_map(|name| words(name)).any(|own| fold(own) == fold(word));
    !words(line).is_empty() && words(line).iter().all(is_known)
}

/// A telephone number, a mail address or a web address, with at most a label.
pub(super) fn is_contact(line: &str) -> bool {
    let is_an_address = |word: &str| word.contains('@') || word.contains("://") || word.starts_with("www.");
    let is_prose =
        |word: &&str| !is_an_address(word) && word.contains(char::is_alphabetic) && !is_in(CONTACTS, &fold(word));
    let words = words(line);
    let has_one = words.iter().any(|word| is_an_address(word)) || line.matches(char::is_numeric).count() >= 7;
    has_one && !words.iter().any(is_prose)
}

pub(super) fn is_greeting(line: &str) -> bool {
    words(line).first().is_some_and(|first| is_in(GREETINGS, &fold(first)))
}

/// Whether a line begins as "Thanks for the report" or "Sorry this is late" does.
pub(super) fn is_a_pleasantry(line: &str) -> bool {
    let lists = [GREETINGS, FAREWELLS, "sorry apologies hope"];
    words(line).first().is_some_and(|first| lists.iter().any(|list| is_in(list, &fold(first))))
}

pub(super) fn is_postscript(line: &str) -> bool {
    words(line).first().is_some_and(|first| is_in("ps pps nb", &fold(first)))
}

/// What a postscript says.
pub(super) fn postscript(line: &str) -> Option<&str> {
    line.split_once(' ').filter(|_| is_postscript(line)).map(|(_, rest)| rest.trim_start_matches(['-', ':', ' ']))
}
