@import com.example.blog.*
@import java.util.List
@param jakarta.servlet.http.HttpServletRequest request
@param List<Link> newestPosts
@param List<Link> mostRead
@param List<Comment> newestComments
@param List<TagCount> tags
@param String title
@param gg.jte.Content content
<!DOCTYPE html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <title>${title}</title>
  <link rel="stylesheet" href="/blog.css">
</head>
<body>
<header>
  <a class="name" href="/">Small Rooms</a>
  @if(request.isUserInRole("AUTHOR"))<a href="/desk">Your desk</a>@endif
  @if(request.getRemoteUser() == null)
  <a href="/login">Sign in</a>
  @else
  <form action="/logout" method="post">@template.token(request)
    <span>${request.getRemoteUser()}</span>
    <button>Sign out</button>
  </form>
  @endif
</header>
<main>${content}</main>
<aside>
  <section>
    <h2>New posts</h2>
    <ul>
      @for(Link post : newestPosts)<li><a href="/posts/${post.slug()}">${post.title()}</a></li>@endfor
    </ul>
  </section>
  <section>
    <h2>Most read</h2>
    <ol>
      @for(Link post : mostRead)<li><a href="/posts/${post.slug()}">${post.title()}</a></li>@endfor
    </ol>
  </section>
  <section>
    <h2>New comments</h2>
    <ul>
      @for(Comment comment : newestComments)<li>
        <b>${comment.authorName()}</b> on
        <a href="/posts/${comment.slug()}">${comment.title()}</a>
        <q>${org.thymeleaf.util.StringUtils.abbreviate(comment.body(), 60)}</q>
      </li>@endfor
    </ul>
  </section>
  <section>
    <h2>Tags</h2>
    <ul>
      @for(TagCount each : tags)<li><a href="/tags/${each.name()}">${each.name()} (${each.posts()})</a></li>@endfor
    </ul>
  </section>
</aside>
</body>
</html>
