//! Requests as a browser with no script would make them.

pub fn agent() -> ureq::Agent {
    ureq::Agent::config_builder().http_status_as_error(false).max_redirects(0).proxy(None).build().into()
}

pub fn answer(mut response: ureq::http::Response<ureq::Body>) -> (u16, String) {
    (response.status().as_u16(), String::from_utf8_lossy(&response.body_mut().read_to_vec().unwrap()).into())
}

pub fn get(url: &str) -> (u16, String) {
    answer(agent().get(url).call().unwrap())
}

/// A commander's screen, and every sheet that its links lead to.
pub fn every_sheet(link: &str) -> String {
    let (mut queries, mut pages) = (vec![String::new()], Vec::new());
    while let Some(query) = queries.get(pages.len()) {
        let page = get(&format!("{link}?{query}")).1;
        for query in page.split(r#"href="?"#).skip(1).map(|rest| rest.split('"').next().unwrap().replace("&amp;", "&"))
        {
            queries.extend((!queries.contains(&query)).then_some(query));
        }
        pages.push(page);
    }
    pages.concat()
}

/// The moment that a page shows, which its forms send back.
pub fn try_stamp(url: &str) -> Option<String> {
    let page = agent().get(url).call().ok()?.body_mut().read_to_string().ok()?;
    Some(page.split(r#"name="stamp" value=""#).nth(1)?.split('"').next()?.into())
}

pub fn stamp(url: &str) -> String {
    try_stamp(url).unwrap()
}

pub fn try_post(url: &str, fields: &[(&str, &str)]) -> Option<(u16, String)> {
    let mut response = agent().post(url).send_form(fields.iter().copied()).ok()?;
    Some((response.status().as_u16(), response.body_mut().read_to_string().ok()?))
}

pub fn post(url: &str, fields: &[(&str, &str)]) -> (u16, String) {
    try_post(url, fields).unwrap()
}

/// Serves these routes until the tests end, and returns their origin.
pub fn serve(router: axum::Router) -> String {
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    listener.set_nonblocking(true).unwrap();
    let origin = format!("http://{}", listener.local_addr().unwrap());
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    std::thread::spawn(move || {
        runtime.block_on(async { axum::serve(tokio::net::TcpListener::from_std(listener)?, router).await })
    });
    origin
}
